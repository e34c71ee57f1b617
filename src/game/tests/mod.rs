mod garbage;
mod handling;
mod rules;
