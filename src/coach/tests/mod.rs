mod games;
mod habits;
mod positions;

use super::*;
use crate::game::{Game, Mode, Setup};
use crate::lang::Language;
use crate::measurements::coach::{choices, review_of};
use crate::position;
use crate::replay::PlayedMove;
use crate::rules::{Move, Rules};

fn why(verdict: &MoveVerdict) -> String {
    verdict.why(Language::ENGLISH)
}
