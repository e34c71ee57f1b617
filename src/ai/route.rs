//! The inputs that lead to a move, found by playing them through the game's own physics.

use super::Situation;
use crate::game::falling::ROW;
use crate::game::{Falling, Gravity, Input, Physics};
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::{Move, Placement, Spin};

/// One entry a tick; `None` waits.
pub(crate) type Route = Vec<Option<Input>>;

const SIDEWAYS: &[Option<Input>] =
    &[Some(Input::Cw), Some(Input::Ccw), Some(Input::Left), Some(Input::Right)];
const TO_THE_FLOOR: &[Option<Input>] = &[Some(Input::SoftDrop)];
const ROW_BY_ROW: &[Option<Input>] = &[Some(Input::SoftDrop), Some(Input::Down), None];
const ONE_ROW: &[Option<Input>] = &[Some(Input::Down)];

/// A shortest list of inputs from the spawn to each move, gravity aside.
pub(crate) fn shortest(situation: &Situation, moves: &[Move]) -> Vec<Vec<Input>> {
    let routes = find(situation, Gravity::None, None, moves, &[ROW_BY_ROW]);
    routes.into_iter().map(|route| route.into_iter().flatten().flatten().collect()).collect()
}

/// The way to a move with the fewest shifts, turns and rows of soft drop, gravity aside.
pub(crate) fn cheapest(
    situation: &Situation,
    from: Option<Falling>,
    played: Move,
) -> Option<Vec<Input>> {
    let route = find(situation, Gravity::None, from, &[played], &[ONE_ROW]).pop()??;
    Some(route.into_iter().flatten().collect())
}

/// A route to each move that `gravity` leaves in reach, at one input a tick.
pub(crate) fn timed(
    situation: &Situation,
    gravity: Gravity,
    from: Option<Falling>,
    moves: &[Move],
) -> Vec<Option<Route>> {
    // Stopping in mid-air multiplies the states by ten and is rarely needed, so it comes second.
    find(situation, gravity, from, moves, &[TO_THE_FLOOR, ROW_BY_ROW])
}

fn find(
    situation: &Situation,
    gravity: Gravity,
    from: Option<Falling>,
    moves: &[Move],
    passes: &[&[Option<Input>]],
) -> Vec<Option<Route>> {
    let physics = situation.physics(gravity);
    let mut routes = vec![None; moves.len()];
    let starts = [
        (false, from.or_else(|| physics.spawn(situation.current))),
        (true, situation.swap_piece().and_then(|piece| physics.spawn(piece))),
    ];
    for (hold, start) in starts {
        let Some(start) = start else { continue };
        for &descents in passes {
            let descents = if situation.rules.set.movement.free { descents } else { &[] };
            let missing = |index: &usize| moves[*index].hold == hold && routes[*index].is_none();
            let wanted: Vec<usize> = (0..moves.len()).filter(missing).collect();
            let search = Search { physics, hold, descents, moves };
            search.run(start, wanted, &mut routes);
        }
    }
    routes
}

/// A set of placements of one piece, each with a few bits of other state.
struct Seen([[u64; MAX_WIDTH]; 4 * Self::KINDS]);

impl Seen {
    const KINDS: usize = 12;

    fn new() -> Self {
        Self([[0; MAX_WIDTH]; 4 * Self::KINDS])
    }

    fn insert(&mut self, placement: Placement, spin: Spin, phase: usize) -> bool {
        let kind = phase * 3 + spin as usize;
        let rows = &mut self.0[kind * 4 + placement.rotation as usize][placement.x as usize];
        let is_new = *rows >> placement.y & 1 == 0;
        *rows |= 1 << placement.y;
        is_new
    }

    /// States within the same quarter of a row count as one: the first to arrive stands for all.
    fn insert_state(&mut self, falling: &Falling) -> bool {
        self.insert(falling.placement, falling.spin, (falling.progress / (ROW / 4)) as usize)
    }
}

struct Node {
    falling: Falling,
    parent: usize,
    input: Option<Input>,
}

struct Search<'a> {
    physics: Physics<'a>,
    hold: bool,
    descents: &'a [Option<Input>],
    moves: &'a [Move],
}

impl Search<'_> {
    /// Breadth first, until every move in `wanted` has its route or no state is left.
    fn run(&self, start: Falling, mut wanted: Vec<usize>, routes: &mut [Option<Route>]) {
        if wanted.is_empty() {
            return;
        }
        let (mut states, mut landings) = (Seen::new(), Seen::new());
        states.insert_state(&start);
        let mut nodes = Vec::with_capacity(256);
        nodes.push(Node { falling: start, parent: 0, input: None });
        let half_turn = self.physics.set.movement.half_turns.then_some(&Some(Input::Half));
        let mut next = 0;
        while next < nodes.len() && !wanted.is_empty() {
            let falling = nodes[next].falling;
            let mut landed = falling;
            self.physics.steer(&mut landed, Input::HardDrop);
            let played = Move {
                hold: self.hold,
                placement: landed.placement.canonical(),
                spin: landed.spin,
            };
            if landings.insert(played.placement, played.spin, 0)
                && let Some(found) = wanted.iter().position(|&index| self.moves[index] == played)
            {
                routes[wanted.swap_remove(found)] = Some(self.route_to(&nodes, next));
            }
            for &input in SIDEWAYS.iter().chain(half_turn).chain(self.descents) {
                let mut moved = falling;
                let applied = input.is_none_or(|input| self.physics.steer(&mut moved, input));
                if applied && !self.physics.pass_tick(&mut moved) && states.insert_state(&moved) {
                    nodes.push(Node { falling: moved, parent: next, input });
                }
            }
            next += 1;
        }
    }

    fn route_to(&self, nodes: &[Node], mut index: usize) -> Route {
        let mut route = Route::with_capacity(8);
        route.push(Some(Input::HardDrop));
        while index != 0 {
            route.push(nodes[index].input);
            index = nodes[index].parent;
        }
        if self.hold {
            route.push(Some(Input::Hold));
        }
        route.reverse();
        route
    }
}
