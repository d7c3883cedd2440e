//! The Rust file.
//!
//! Every step edits the sources' text, and leaves what it has no reason to touch. Whether the
//! result is sound is for the compiler to say.

mod compiler;
mod conditions;
mod embedded;
mod join;
mod names;
mod shorten;
mod spacing;
mod tokens;

use super::{Bundle, Form};
use anyhow::Result;
pub use join::{Joined, join};

/// Starts the file with `header`, and gives it the first form that fits the limit.
///
/// # Errors
/// If `rustc` finds that it would not compile, or would mean something else than its sources.
pub fn bundle(joined: &Joined, header: &str, limit: usize) -> Result<Bundle> {
    compiler::check(&joined.text, &joined.places)?;

    let tokens = tokens::read(&joined.text)?;
    let in_form = |form, code: &str| Bundle { form, text: format!("{header}{code}") };
    let with_names = [
        in_form(Form::Sources, &joined.text),
        in_form(Form::NoComments, &spacing::without_comments(&joined.text, &tokens)),
        in_form(Form::Compact, &spacing::compact(&tokens)),
    ];
    if let Some(bundle) = with_names.into_iter().find(|bundle| bundle.fits(limit)) {
        return Ok(bundle);
    }
    let short = shorten::shorten_names(&joined.text, &tokens)?;
    compiler::check(&short, &joined.places).map_err(|error| {
        error.context("the limit needs short names, and one of yours is also a name in std")
    })?;
    Ok(in_form(Form::ShortNames, &spacing::compact(&tokens::read(&short)?)))
}
