//! Draws bits a game by policy as an SVG bar chart.

use super::Measurement;

/// In pixels: the left edge of the bars, the length of the longest, and the height of a row.
const LEFT: f64 = 14.0;
const LONGEST: f64 = 660.0;
const ROW: usize = 40;

/// The last policy is highlighted. `full_marks` draws a line at that many bits.
pub fn svg(title: &str, policies: &[&Measurement], full_marks: Option<f64>) -> String {
    let most = policies.iter().map(|it| it.estimate.bits_per_game).fold(1.0, f64::max);
    let length = |bits: f64| (bits / most * LONGEST).round();
    let bottom = ROW * (policies.len() + 2);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom}" font-family="sans-serif" font-size="15">
<rect width="100%" height="100%" fill="white"/>
<text x="50%" y="28" text-anchor="middle" font-size="17">{title}</text>
"#
    );
    for (row, Measurement { policy, estimate, .. }) in (1..).zip(policies) {
        let (fill, ink) =
            if row == policies.len() { ("#0072b2", "white") } else { ("#96bed7", "black") };
        let (bits, baseline) = (estimate.bits_per_game, ROW * row + 50);
        let (top, width) = (baseline - 21, length(bits));
        svg += &format!(
            r#"<rect x="{LEFT}" y="{top}" width="{width}" height="32" fill="{fill}"/>
<text x="22" y="{baseline}" fill="{ink}">{policy}</text>
<text x="746" y="{baseline}" text-anchor="end">{bits:.1}</text>
"#
        );
    }
    if let Some(bits) = full_marks {
        let x = LEFT + length(bits);
        svg += &format!(
            r##"<path d="M{x} 62V{bottom}" stroke="#d55e00" stroke-width="2"/>
<text x="{x}" y="56" text-anchor="middle" fill="#d55e00">full marks: {bits}</text>
"##
        );
    }
    svg + "</svg>\n"
}
