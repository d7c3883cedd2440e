//! The payload of format 1. It is released, so nothing here may change.

use bincode::Options;

use crate::{Fault, Params, Position, TableFile, Weights};

/// n, k and `endgame_cells`; the endgame; the weights; the run-time section.
type Payload = ([usize; 3], Vec<Position>, Weights, Vec<u8>);

fn encoding() -> impl Options {
    bincode::DefaultOptions::new()
}

pub fn read(payload: &[u8]) -> Result<TableFile, Fault> {
    // Lists grow as they are read, so a false length runs into the payload's end.
    let ([n, k, endgame_cells], endgame, weights, run_time_section): Payload =
        encoding().deserialize(payload).map_err(Fault::corrupt)?;
    let params = Params { n, k, endgame_cells };
    params.check().map_err(Fault::corrupt)?;
    Ok(TableFile { params, endgame, weights, run_time_section })
}

pub fn write(tables: &TableFile) -> Vec<u8> {
    let TableFile { params, endgame, weights, run_time_section } = tables;
    let payload = ([params.n, params.k, params.endgame_cells], endgame, weights, run_time_section);
    encoding().serialize(&payload).expect("plain data always serialises")
}
