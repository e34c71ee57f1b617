//! A job in a page. Threads would need headers that a plain host does not send, so jobs take turns,
//! a slice each, in the time that the browser has left between frames.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::ai::worker_search::Search;
use crate::host::{page, time};

/// How long a frame may be kept waiting.
const MOMENT: Duration = Duration::from_millis(3);

static JOBS_AT_WORK: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static TURNS: RefCell<VecDeque<Weak<dyn Sliced>>> = RefCell::default();
}

/// Whether a frame may soon have a result to collect.
pub(crate) fn is_any_job_at_work() -> bool {
    JOBS_AT_WORK.load(Ordering::Relaxed) > 0
}

struct Unfinished<T>(Box<dyn FnMut() -> Option<T> + Send>);

impl<T> Drop for Unfinished<T> {
    fn drop(&mut self) {
        JOBS_AT_WORK.fetch_sub(1, Ordering::Relaxed);
    }
}

struct Course<T> {
    work: Option<Unfinished<T>>,
    result: Option<T>,
}

trait Sliced {
    /// False once there is no more to do.
    fn take_turn(&self) -> bool;
}

impl<T> Sliced for Mutex<Course<T>> {
    fn take_turn(&self) -> bool {
        let mut course = self.lock();
        if let Some(result) = course.work.as_mut().and_then(|work| work.0()) {
            *course = Course { work: None, result: Some(result) };
        }
        course.work.is_some()
    }
}

/// Dropping it calls the search off.
struct SentSearch(u32);

impl SentSearch {
    fn answer(&self) -> Option<String> {
        page::search_answer(self.0)
    }
}

impl Drop for SentSearch {
    fn drop(&mut self) {
        page::end_search(self.0);
    }
}

/// Dropping the job cancels it.
pub(crate) struct Job<T> {
    course: Arc<Mutex<Course<T>>>,
    takes_turns: bool,
}

impl<T: Send + 'static> Job<T> {
    /// Calls `slice` until it gives the result.
    pub fn in_slices(slice: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let job = Self { takes_turns: true, ..Self::awaiting(slice) };
        let course = Arc::downgrade(&job.course);
        TURNS.with_borrow_mut(|turns| turns.push_back(course));
        page::want_time();
        job
    }

    /// For work that is done elsewhere: `look` is called only when the job is polled.
    pub fn awaiting(look: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        JOBS_AT_WORK.fetch_add(1, Ordering::Relaxed);
        let course = Course { work: Some(Unfinished(Box::new(look))), result: None };
        Self { course: Arc::new(Mutex::new(course)), takes_turns: false }
    }

    /// In the worker; or between frames, if that could not be loaded.
    pub fn searching(search: impl Search<Found = T>) -> Self {
        let (sent, mut at_home) = (SentSearch(page::start_search(&search.request())), None);
        Self::awaiting(move || {
            let read = |answer: String| {
                let search_here = || {
                    Self::thinking({
                        let search = search.clone();
                        || search.think()
                    })
                };
                search.read(&answer).or_else(|| at_home.get_or_insert_with(search_here).poll())
            };
            sent.answer().and_then(read)
        })
    }

    /// The result, once, when it is ready.
    pub fn poll(&mut self) -> Option<T> {
        if !self.takes_turns {
            self.course.take_turn();
        }
        self.course.lock().result.take()
    }

    /// Does the rest of the work now.
    pub fn finish(&mut self) {
        while self.course.take_turn() {}
    }
}

/// True if there is more to do.
#[wasm_bindgen(js_name = workForAMoment)]
pub fn work_for_a_moment() -> bool {
    let end = time::clock() + MOMENT;
    while time::clock() < end {
        let Some(next) = TURNS.with_borrow_mut(VecDeque::pop_front) else { return false };
        if next.upgrade().is_some_and(|job| job.take_turn()) {
            TURNS.with_borrow_mut(|turns| turns.push_back(next));
        }
    }
    true
}
