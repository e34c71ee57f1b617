//! A game as a fumen.

use super::{Playback, PlayedMove, Replay};
use crate::position::FumenWriter;

/// The most pieces that one page's quiz lists; a later page lists more.
const QUIZ_LENGTH: u64 = 200;

impl Replay {
    /// A page for each move, with the board before it, the piece where it locked, the queue and the
    /// hold. Cells above a fumen's 23 rows are left out. `None` if the board is over 10 wide.
    pub fn to_fumen(&self) -> Option<String> {
        let (rules, mut playback) = (&self.setup.rules, Playback::new(self));
        let mut fumen = FumenWriter::default();
        if self.totals.pieces == 0 {
            fumen.add_page(&playback.game().view().position().seen_under(rules), 0, None)?;
        }
        let in_sight = 1 + u64::from(rules.preview);
        for PlayedMove { mut before, played } in &mut playback {
            let moves_left = self.totals.pieces.saturating_sub(before.scoreboard.pieces);
            let length = (moves_left + in_sight).min(QUIZ_LENGTH) as usize;
            before.queue.deal_up_to(length);
            let mut position = before.view().position();
            position.queue.truncate(length);
            fumen.add_page(&position, in_sight as usize, Some(played.placement))?;
        }
        Some(fumen.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Mode, Setup};
    use crate::position::parse;
    use crate::replay::test_games::Table;
    use crate::rules::Rules;

    #[test]
    fn each_page_has_the_board_the_hold_and_the_previews_before_its_move() {
        for (mode, pieces) in [(Mode::Endless, 230), (Mode::Dig, 40)] {
            let setup = Setup { mode, ..Setup::new(Rules::modern(), 3) };
            let replay = Table::new(setup).play_best(pieces).replay();
            let pages = parse(&replay.to_fumen().unwrap(), "it").unwrap();
            assert_eq!(pages.len() as u64, replay.totals.pieces);
            for (page, turn) in pages.into_iter().zip(Playback::new(&replay)) {
                let [read, seen] = [page.position, turn.before.view().position()]
                    .map(|it| it.seen_under(&replay.setup.rules));
                assert_eq!(
                    (read.board, read.queue, read.hold),
                    (seen.board, seen.queue, seen.hold)
                );
            }
        }
    }

    #[test]
    fn a_move_that_only_adds_its_piece_takes_three_digits() {
        let length = |pieces| {
            let table = Table::new(Setup::new(Rules::modern(), 3)).play_best(pieces);
            table.replay().to_fumen().unwrap().len()
        };
        // Each four pieces of the quiz take five more.
        assert_eq!(length(44) - length(4), 40 * 3 + 10 * 5);
    }

    #[test]
    fn a_narrow_board_gets_a_wall_and_a_wide_one_has_no_fumen() {
        let fumen = |width| {
            Table::new(Setup::new(Rules { width, ..Rules::modern() }, 3)).replay().to_fumen()
        };
        let rows = parse(&fumen(4).unwrap(), "it").unwrap()[0].position.board.to_rows();
        assert_eq!((rows, fumen(11)), (vec!["....######".to_owned(); 23], None));
    }
}
