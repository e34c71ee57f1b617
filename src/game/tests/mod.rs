mod handling;
mod rules;
