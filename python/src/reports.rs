//! What the lab found, as the dicts of `lab.py`.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use stacklens::{
    Comparison, Ending, Estimate, GameResult, LifeEstimate, MatchGame, MatchReport, Report,
    SprtResult, Verdict,
};

fn estimate_fields(py: Python<'_>, estimate: Estimate) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("mean", estimate.mean)?;
    fields.set_item("ci95", <(f64, f64)>::from(estimate.ci95))?;
    Ok(fields)
}

pub fn report_fields<'py>(py: Python<'py>, report: &Report) -> PyResult<Bound<'py, PyDict>> {
    let games = || report.games().iter();
    let counts = |count: fn(&GameResult) -> u64| {
        PyArray1::from_iter(py, games().map(|game| count(game) as i64))
    };
    let ending = |game: &GameResult| match game.ending() {
        Ending::ToppedOut => "topped_out",
        Ending::Finished => "finished",
        Ending::Capped => "capped",
        _ => "interrupted",
    };
    let fields = estimate_fields(py, report.score())?;
    fields.set_item("top_out_rate", estimate_fields(py, report.top_out_rate())?)?;
    fields.set_item("lines", counts(GameResult::lines))?;
    fields.set_item("pieces", counts(GameResult::pieces))?;
    fields.set_item("attack", counts(GameResult::attack))?;
    fields.set_item("endings", Vec::from_iter(games().map(ending)))?;
    fields.set_item("replays", Vec::from_iter(games().filter_map(GameResult::replay)))?;
    Ok(fields)
}

pub fn comparison_fields<'py>(py: Python<'py>, found: &Comparison) -> PyResult<Bound<'py, PyDict>> {
    let verdict = match found.verdict() {
        Verdict::FirstIsBetter => "first_is_better",
        Verdict::SecondIsBetter => "second_is_better",
        Verdict::HiddenByCap => "hidden_by_cap",
        Verdict::SameScores => "same_scores",
        _ => "cannot_tell_yet",
    };
    let fields = estimate_fields(py, found.difference())?;
    fields.set_item("verdict", verdict)?;
    fields.set_item("a", report_fields(py, &found.reports()[0])?)?;
    fields.set_item("b", report_fields(py, &found.reports()[1])?)?;
    Ok(fields)
}

pub fn life_fields(py: Python<'_>, life: LifeEstimate) -> PyResult<Bound<'_, PyDict>> {
    let fields = estimate_fields(py, life.lines)?;
    fields.set_item("runs", life.runs)?;
    fields.set_item("pieces", life.pieces)?;
    Ok(fields)
}

pub fn match_fields<'py>(py: Python<'py>, report: &MatchReport) -> PyResult<Bound<'py, PyDict>> {
    let games = || report.games.iter();
    let counts = |count: fn(&MatchGame) -> [u64; 2]| {
        let counts = games().flat_map(count).map(|count| count as i64);
        PyArray1::from_iter(py, counts).reshape([games().len(), 2])
    };
    let verdict = report.verdict.map(|verdict| match verdict {
        SprtResult::Elo0 => "elo0",
        SprtResult::Elo1 => "elo1",
        SprtResult::Undecided => "undecided",
    });
    let fields = PyDict::new(py);
    fields.set_item("wins", <(u64, u64)>::from(report.wins))?;
    fields.set_item("draws", report.draws)?;
    fields.set_item("elo", report.elo.map(|elo| estimate_fields(py, elo)).transpose()?)?;
    fields.set_item("sprt", verdict)?;
    fields.set_item("winners", Vec::from_iter(games().map(|game| game.winner)))?;
    fields.set_item("pieces", counts(|game| game.pieces)?)?;
    fields.set_item("attack", counts(|game| game.attack)?)?;
    fields.set_item("replays", Vec::from_iter(games().filter_map(|game| game.replay.as_ref())))?;
    Ok(fields)
}
