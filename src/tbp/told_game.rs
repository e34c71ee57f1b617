//! A game as the protocol tells it: a `start`, then moves and new pieces.

use std::collections::VecDeque;

use tbp::data;
use tbp::frontend_msg::Start;
use tbp::randomizer::{Bag, GeneralBag, RandomizerState, SevenBag};

use super::wire::{our_move, our_piece, their_piece};
use crate::ai::{DEPTHS, Outcome, Situation};
use crate::game::{Incoming, Position};
use crate::rules::{Bitboard, Board, Chain, Piece, PieceSet, RuleSet, Rules, movement};

/// How many of each of [`Piece::ALL`].
type Counts = [u32; 7];

#[derive(Clone, Debug, PartialEq, Eq)]
struct Bags {
    /// After the last piece of the queue; never empty.
    left: Counts,
    full: Counts,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ToldGame {
    rules: Rules,
    board: Bitboard,
    chain: Chain,
    /// Only a bot that speaks our extension hears of it.
    incoming: Incoming,
    held: Option<Piece>,
    /// The first is in play.
    pub queue: VecDeque<Piece>,
    /// `None` if any piece can come at any time.
    bags: Option<Bags>,
}

fn counts(pieces: PieceSet) -> Counts {
    Piece::ALL.map(|piece| pieces.contains(piece).into())
}

fn kinds(counts: Counts) -> PieceSet {
    Piece::ALL.into_iter().filter(|&piece| counts[piece as usize] > 0).collect()
}

impl Bags {
    fn new(left: Counts, full: Counts) -> Option<Self> {
        let left = if kinds(left).is_empty() { full } else { left };
        (!kinds(full).is_empty()).then_some(Self { left, full })
    }

    fn read(state: &RandomizerState) -> Option<Self> {
        let counted = |bag: &Bag| Piece::ALL.map(|piece| bag[their_piece(piece)]);
        match state {
            RandomizerState::SevenBag(bag) => {
                Self::new(counts(bag.bag_state.iter().filter_map(our_piece).collect()), [1; 7])
            }
            RandomizerState::GeneralBag(bag) => {
                Self::new(counted(&bag.current_bag), counted(&bag.filled_bag))
            }
            _ => None,
        }
    }

    fn write(&self) -> RandomizerState {
        if self.full == [1; 7] {
            return SevenBag::new(kinds(self.left).iter().map(their_piece).collect()).into();
        }
        let [left, full] = [self.left, self.full].map(|counts| {
            let mut bag = Bag::new();
            Piece::ALL.into_iter().zip(counts).for_each(|(piece, n)| bag[their_piece(piece)] = n);
            bag
        });
        GeneralBag::new(left, full).into()
    }

    /// `None` if the bag did not hold `piece`, and so is not what the front end said.
    fn without(mut self, piece: Piece) -> Option<Self> {
        self.left[piece as usize] = self.left[piece as usize].checked_sub(1)?;
        Self::new(self.left, self.full)
    }
}

/// Where the game would be over, a front end that still asks lets hold bring a piece that fits.
fn with_a_way_in(mut situation: Situation) -> Situation {
    let (board, current) = (situation.board, situation.current);
    if situation.rules.set == RuleSet::of_plain_protocol()
        && movement::spawn(situation.rules.set, &board, current).is_none()
        && let Some(swapped) = situation.swap_piece()
    {
        // A move names only its piece, so it reads the same with the hold already made.
        situation.current = swapped;
        if situation.held.replace(current).is_none() {
            situation.previews.remove(0);
        }
    }
    situation
}

impl ToldGame {
    pub fn of_situation(situation: &Situation) -> Self {
        let Situation { rules, board, chain, current, .. } = *situation;
        let bags = Bags::new(counts(situation.bag), counts(rules.pieces));
        Self {
            rules,
            board,
            chain,
            incoming: situation.to_position().incoming,
            // The protocol cannot say that hold is spent, but a twin in hold leaves no choice.
            held: if rules.hold && !situation.can_hold { Some(current) } else { situation.held },
            queue: [current].into_iter().chain(situation.previews.iter().copied()).collect(),
            bags: bags.filter(|_| rules.set.dealing.bags),
        }
    }

    /// Whether a plain `start` would say the same of both.
    pub fn looks_like(&self, other: &Self) -> bool {
        let plain =
            |it: &Self| (it.rules, it.board, it.held, it.chain.combo, it.chain.back_to_back > 0);
        plain(self) == plain(other) && (&self.queue, &self.bags) == (&other.queue, &other.bags)
    }

    /// `None` while no piece is in play.
    pub fn situation(&self) -> Option<Situation> {
        let bags = self.bags.as_ref();
        let pieces = bags.map_or(self.rules.pieces, |bags| kinds(bags.full));
        Some(with_a_way_in(Situation {
            rules: Rules { pieces, ..self.rules },
            board: self.board,
            current: *self.queue.front()?,
            held: self.held,
            can_hold: self.rules.hold,
            // No search gets past these, so none asks the bag about a piece left out.
            previews: self.queue.iter().skip(1).take((*DEPTHS.end()).into()).copied().collect(),
            bag: bags.map_or(pieces, |bags| kinds(bags.left)),
            bag_empties: bags.is_some_and(|bags| bags.full == counts(pieces)),
            chain: self.chain,
            cheese_rows: 0,
            last_cheese: false,
            incoming: self.incoming.rows,
            ready: self.incoming.ready,
            cancels_double: self.incoming.cancels_double,
        }))
    }

    pub fn of_start(start: &Start, rules: Rules) -> Result<Self, String> {
        let mut board = Bitboard::new(rules.width, rules.height);
        let (width, rows) = (usize::from(board.width()), usize::from(board.ceiling()));
        if start.board.len() > rows || start.board.iter().any(|row| row.len() != width) {
            return Err(format!("the board must be {width} cells wide and {rows} high"));
        }
        for (y, row) in start.board.iter().enumerate() {
            row.iter().enumerate().for_each(|(x, cell)| board.set(x, y, cell.is_some()));
        }
        board.clear_full_rows();
        let known = |piece| our_piece(piece).ok_or("the pieces are I, O, T, L, J, S and Z");
        Ok(Self {
            rules,
            board,
            chain: Chain::new(start.combo, start.back_to_back.into()),
            incoming: Incoming::default(),
            held: start.hold.as_ref().map(known).transpose()?,
            queue: start.queue.iter().map(known).collect::<Result<_, _>>()?,
            bags: Bags::read(&start.randomizer),
        })
    }

    /// Takes from the extension's text what the plain message cannot say.
    pub fn extended(self, text: &str) -> Result<Self, String> {
        let board = Board::new(self.board.width(), self.board.height());
        let Position { chain, incoming, .. } =
            Position::from_field_lines(board, text, "`position`")
                .map_err(|error| error.to_string())?;
        Ok(Self { chain, incoming, ..self })
    }

    pub fn to_start(&self) -> Start {
        let row = |y: usize| {
            self.board
                .columns()
                .iter()
                .map(|column| (column >> y & 1 == 1).then_some('G'))
                .collect()
        };
        let mut start = Start::new(
            self.held.map(|piece| their_piece(piece).into()),
            self.queue.iter().map(|&piece| their_piece(piece).into()).collect(),
            self.chain.combo,
            self.chain.back_to_back > 0,
            (0..self.board.ceiling().into()).map(row).collect(),
        );
        start.randomizer = self.bags.as_ref().map_or(RandomizerState::Unknown, Bags::write);
        start
    }

    pub fn add(&mut self, piece: Piece) {
        self.queue.push_back(piece);
        self.bags = self.bags.take().and_then(|bags| bags.without(piece));
    }

    /// Takes any move that fits, since a front end may allow turns that we do not.
    pub fn play(&mut self, played: &data::Move) -> Result<(), String> {
        let current = *self.queue.front().ok_or("no piece is in play")?;
        let played = our_move(played, current).filter(|it| self.board.fits(it.placement));
        let played = played.ok_or("the move does not fit on the board")?;
        if played.hold {
            if self.held.or(self.queue.get(1).copied()) != Some(played.placement.piece) {
                return Err("the move's piece is neither in play nor brought by hold".into());
            }
            if self.held.replace(current).is_none() {
                self.queue.pop_front();
            }
        }
        self.queue.pop_front();
        let outcome = Outcome::new(self.rules.set, &self.board, self.chain, played);
        (self.board, self.chain) = (outcome.after, outcome.award.chain);
        self.incoming = Incoming::default();
        Ok(())
    }
}
