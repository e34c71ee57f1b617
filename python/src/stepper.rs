//! One step of many games, for the environments.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use stacklens::{Observer, Piece};

use crate::game::Game;
use crate::rules::Rules;
use crate::weights::Weights;

const LETTERS: &str = "IOTLJSZ";

/// The work of the Gymnasium environments.
#[pyclass(module = "stacklens._native", frozen)]
pub struct Stepper {
    rules: stacklens::Rules,
    weights: Weights,
    actions: usize,
    reward: String,
    has_boards: bool,
    observer: std::sync::Mutex<Observer>,
}

/// Each has a part for each game. They become NumPy's arrays without a copy.
struct Arrays {
    features: Vec<f32>,
    mask: Vec<i8>,
    rewards: Vec<f64>,
    ended: Vec<bool>,
    lines: Vec<i64>,
    placed: Vec<i64>,
    boards: Vec<u8>,
    pieces: Vec<i64>,
}

/// Of game `index`, where each has `size` entries.
fn part<T>(array: &mut [T], index: usize, size: usize) -> &mut [T] {
    &mut array[index * size..][..size]
}

impl Stepper {
    /// The entries that a game has in `features`, `boards` and `pieces`.
    fn sizes(&self) -> [usize; 3] {
        let cells = usize::from(self.rules.width()) * usize::from(self.rules.height());
        let (shown, used) = (2 + usize::from(self.rules.previews()), usize::from(self.has_boards));
        [self.actions * self.weights.columns.len(), used * self.actions * cells, used * shown]
    }

    fn advance(&self, games: &mut [&mut Game], actions: &[Option<i64>]) -> Arrays {
        let (count, [features, boards, pieces]) = (games.len(), self.sizes());
        let mut out = Arrays {
            features: vec![0.0; count * features],
            mask: vec![0; count * self.actions],
            rewards: vec![0.0; count],
            ended: vec![false; count],
            lines: vec![0; count],
            placed: vec![0; count],
            boards: vec![0; count * boards],
            pieces: vec![LETTERS.len() as i64; count * pieces],
        };
        let total = match self.reward.as_str() {
            "attack" => stacklens::Game::attack,
            "score" => stacklens::Game::score,
            _ => stacklens::Game::lines,
        };
        let mut observer = self.observer.lock().unwrap_or_else(|error| error.into_inner());
        for (index, (game, action)) in games.iter_mut().zip(actions).enumerate() {
            let before = total(&game.inner);
            let row = |action| usize::try_from(action).ok().filter(|&row| row < self.actions);
            let is_legal = action.is_none_or(|it| row(it).is_some_and(|row| game.place(row)));
            let Game { inner: game, moves, .. } = &mut **game;
            out.rewards[index] = (total(game) - before) as f64;
            (out.lines[index], out.placed[index]) = (game.lines() as i64, game.pieces() as i64);
            out.ended[index] = !is_legal || game.is_over();
            if out.ended[index] {
                continue;
            }
            observer.observe(game, moves, part(&mut out.features, index, features));
            part(&mut out.mask, index, self.actions)[..moves.len().min(self.actions)].fill(1);
            if self.has_boards {
                let each = part(&mut out.boards, index, boards).chunks_mut(boards / self.actions);
                each.zip(&*moves)
                    .for_each(|(cells, &played)| game.write_stack_after(played, cells));
                write_pieces(game, part(&mut out.pieces, index, pieces));
            }
        }
        out
    }
}

fn write_pieces(game: &stacklens::Game, places: &mut [i64]) {
    let place = |piece: Option<Piece>| piece.and_then(|piece| LETTERS.find(piece.letter()));
    let pieces =
        [game.current(), game.held()].into_iter().chain(game.previews().into_iter().map(Some));
    for (out, piece) in places.iter_mut().zip(pieces) {
        *out = place(piece).unwrap_or(LETTERS.len()) as i64;
    }
}

#[pymethods]
impl Stepper {
    #[new]
    fn new(rules: &Rules, weights: &Weights, actions: usize, reward: String, boards: bool) -> Self {
        let weights = weights.clone();
        let observer = Observer::new(&weights.features).into();
        Self { rules: rules.0.clone(), weights, actions, reward, has_boards: boards, observer }
    }

    /// Plays the action of each game that `moves`, and observes them all. Other threads run meanwhile.
    fn step<'py>(
        &self,
        games: &Bound<'py, PyList>,
        actions: PyReadonlyArray1<i64>,
        moves: PyReadonlyArray1<bool>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, count) = (games.py(), games.len());
        let (actions, moves) = (actions.as_array(), moves.as_array());
        let actions =
            Vec::from_iter(actions.iter().zip(moves).map(|(&it, moves)| moves.then_some(it)));
        let mut borrowed: Vec<PyRefMut<Game>> = games.extract()?;
        let mut games = Vec::from_iter(borrowed.iter_mut().map(|game| &mut **game));
        if actions.len() != count || games.iter().any(|game| game.inner.rules() != self.rules) {
            return Err(PyValueError::new_err(
                "each game needs an action, and the environment's rules",
            ));
        }
        let out = py.detach(|| self.advance(&mut games, &actions));
        let (height, width) = (self.rules.height().into(), self.rules.width().into());
        let (columns, [_, _, shown]) = (self.weights.columns.len(), self.sizes());
        let boards = if self.has_boards { self.actions } else { 0 };
        (
            PyArray1::from_vec(py, out.features).reshape([count, self.actions, columns])?,
            PyArray1::from_vec(py, out.boards).reshape([count, boards, height, width])?,
            PyArray1::from_vec(py, out.pieces).reshape([count, shown])?,
            PyArray1::from_vec(py, out.mask).reshape([count, self.actions])?,
            PyArray1::from_vec(py, out.rewards),
            PyArray1::from_vec(py, out.ended),
            PyArray1::from_vec(py, out.lines),
            PyArray1::from_vec(py, out.placed),
        )
            .into_pyobject(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (rules, weights) = (Rules(self.rules.clone()), self.weights.clone());
        let fields = (rules, weights, self.actions, &self.reward, self.has_boards);
        (py.get_type::<Self>(), fields).into_pyobject(py)
    }
}
