mod one_deep;
mod real_play;
mod reasons;
