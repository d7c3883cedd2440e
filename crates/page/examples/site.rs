//! Prints the site, given its core on standard input as base64 of gzip. `make site` runs this.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let core = io::read_to_string(io::stdin())?;
    io::stdout().write_all(chomp_page::site(&core).as_bytes())
}
