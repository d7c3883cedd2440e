//! Which windows and places share a stored weight.

/// How many steps of the boundary a window sees.
pub const WINDOW: usize = 10;

/// For each window, first step lowest, the index of its weight; and how many weights there are.
///
/// A window shares its weight with its transpose. Straight windows have none, so the axes add
/// nothing. Neither do windows from a down step to a right step: overlapping neighbours can make
/// up any weight that those might have.
pub fn window_classes() -> (Vec<Option<usize>>, usize) {
    let all = (1 << WINDOW) - 1;
    let (mut classes, mut count) = (Vec::new(), 0);
    for window in 0..=all {
        let transposed = ((!window as u16).reverse_bits() >> (16 - WINDOW)) as usize;
        classes.push(if window % all == 0 || (window % 2 == 0 && window > all / 2) {
            None
        } else if transposed < window {
            classes[transposed]
        } else {
            count += 1;
            Some(count - 1)
        });
    }
    (classes, count)
}

/// The index of the weight for the rectangle of `width` × `height` cells at the poison, which it
/// shares with its transpose. Both are at least 1.
pub fn location_class(width: usize, height: usize) -> usize {
    let (long, short) = (width.max(height), width.min(height));
    long * (long - 1) / 2 + short - 1
}
