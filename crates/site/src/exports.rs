//! The doors between the page and the core.
//!
//! The page calls `reserve` for the request and for each file, and writes their bytes where it is
//! told. Then it calls `run`, which passes the reply and its file to the page's `give`.

use std::cell::RefCell;

thread_local! {
    static INPUTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

// SAFETY: the page's functions have these signatures, and `give` only copies its bytes.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn give(start: *const u8, length: usize);
    safe fn progress(step: u32, share: f64);
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut input = vec![0; length];
    let start = input.as_mut_ptr();
    INPUTS.with_borrow_mut(|inputs| inputs.push(input));
    start
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    let inputs = INPUTS.take();
    let (request, files) = inputs.split_first().expect("the page reserves its request");
    for output in crate::answer(request, files, &mut |step, share| progress(step as u32, share)) {
        give(output.as_ptr(), output.len());
    }
}
