mod duel;
mod garbage;
mod handling;
mod rules;
mod tetrio;
