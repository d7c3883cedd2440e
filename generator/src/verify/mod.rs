//! Checks a table file by a route of its own.

mod endgame;
mod proof;
mod rules;

pub use self::proof::Proof;
use crate::pack::Packer;
use anyhow::{Result, ensure};
use chomp_spy::Tables;
use chomp_table_file::TableFile;

/// `tables` are the file's run-time section, unpacked.
pub fn verify(file: &TableFile, tables: &Tables) -> Result<Proof> {
    let endgame_size = endgame::check(file)?;
    let proof = proof::prove(file, tables, endgame_size)?;
    let packed = Packer::new(file.params, &file.endgame)?.with_weights(&file.weights);
    ensure!(
        packed == file.run_time_section,
        "the run-time section does not match the rest of the file"
    );
    Ok(proof)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::generate;
    use chomp_table_file::{Params, Position};

    fn small_file() -> TableFile {
        generate(Params { n: 6, k: 3, endgame_cells: 36 }).unwrap()
    }

    fn problem(file: &TableFile) -> String {
        format!("{:#}", verify(file, &Tables::unpack(&file.run_time_section).unwrap()).unwrap_err())
    }

    fn position<'a>(endgame: &'a mut [Position], heights: &[u8]) -> &'a mut Position {
        endgame.iter_mut().find(|position| position.heights == heights).unwrap()
    }

    #[test]
    fn proves_sound_tables() {
        let file = small_file();
        let proof = verify(&file, &Tables::unpack(&file.run_time_section).unwrap()).unwrap();
        assert_eq!((proof.lost_positions, proof.positions_checked), (10, 923 - 10));
    }

    #[test]
    fn catches_an_unsafe_move_planted_in_the_run_time_section() {
        let mut file = small_file();
        let mut endgame = file.endgame.clone();
        // From 2 x 2 the bot takes a corner, and wins.
        position(&mut endgame, &[2, 2]).bot_to_move = Some(1.0);
        file.run_time_section =
            Packer::new(file.params, &endgame).unwrap().with_weights(&file.weights);
        assert_eq!(
            problem(&file),
            "the policy offers the unsafe move 3 1 in position [2, 2, 1, 1]"
        );
    }

    #[test]
    fn catches_a_policy_that_finds_no_safe_move() {
        let mut file = small_file();
        let mut endgame = file.endgame.clone();
        // This is all that a safe move can leave of 2 x 2.
        position(&mut endgame, &[2, 1]).bot_to_move = None;
        file.run_time_section =
            Packer::new(file.params, &endgame).unwrap().with_weights(&file.weights);
        assert!(
            problem(&file).starts_with("the policy offers the unsafe move"),
            "{}",
            problem(&file)
        );
    }

    #[test]
    fn catches_each_kind_of_wrong_entry() {
        type Change = fn(&mut Position);
        let changes: [(Change, &str); 4] = [
            (|position| position.winning_moves ^= 2, "winning moves"),
            (|position| position.bot_moves ^= 2, "the bot's moves"),
            (|position| position.spy_to_move = Some(99.0), "spy to move"),
            (|position| position.bot_to_move = None, "bot to move"),
        ];
        for (change, cause) in changes {
            let mut file = small_file();
            change(position(&mut file.endgame, &[6; 6]));
            assert!(problem(&file).contains(cause), "{}", problem(&file));
        }
    }

    #[test]
    fn catches_a_missing_position_and_stray_weights() {
        let mut file = small_file();
        file.endgame.remove(2);
        assert_eq!(problem(&file), "the endgame lacks the position [2]");
        let mut file = small_file();
        file.weights.windows[0] += 1;
        assert!(problem(&file).contains("does not match"));
    }
}
