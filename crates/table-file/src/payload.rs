//! The contents of a table file as bytes. People have stored these, so the layout never changes.

use crate::{Fault, TableFile};
use bincode::Options;

fn encoding() -> impl Options {
    bincode::DefaultOptions::new()
}

pub fn read(payload: &[u8]) -> Result<TableFile, Fault> {
    // Lists grow as they are read, so a false length runs into the payload's end.
    let tables: TableFile = encoding().deserialize(payload).map_err(Fault::corrupt)?;
    tables.params.check().map_err(Fault::corrupt)?;
    Ok(tables)
}

pub fn write(tables: &TableFile) -> Vec<u8> {
    encoding().serialize(tables).expect("plain data always serialises")
}
