//! What the page does for the game in a browser. Each part is a script in `web/site/`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    pub(crate) fn read_file(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = hasFile)]
    pub(crate) fn has_file(path: &str) -> bool;
    #[wasm_bindgen(js_name = listFiles)]
    pub(crate) fn list_files(folder: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = writeFile)]
    pub(crate) fn write_file(path: &str, contents: &[u8]);
    #[wasm_bindgen(js_name = removeFile)]
    pub(crate) fn remove_file(path: &str);
    #[wasm_bindgen(js_name = renameFile)]
    pub(crate) fn rename_file(from: &str, to: &str);
}

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    pub(crate) fn download(name: &str, contents: &[u8]);
    /// With no `purpose`, the file is opened as if it had been dropped.
    #[wasm_bindgen(js_name = pickFile)]
    pub(crate) fn pick_file(purpose: Option<&str>);
    /// The path of the file that was picked for it, once.
    #[wasm_bindgen(js_name = takePicked)]
    pub(crate) fn take_picked(purpose: &str) -> Option<String>;
    /// Where there is no clipboard, the text is downloaded as `name`.
    #[wasm_bindgen(js_name = copyText)]
    pub(crate) fn copy_text(name: &str, text: &str);
    /// Puts the page's address with this fragment on the clipboard and in the address bar.
    #[wasm_bindgen(js_name = shareLink)]
    pub(crate) fn share_link(fragment: &str);
}

#[wasm_bindgen(raw_module = "./work.js")]
extern "C" {
    /// Has `work_for_a_moment` called between frames, until it has no more to do.
    #[wasm_bindgen(js_name = wantTime)]
    pub(crate) fn want_time();
    /// Starts a worker on a request of the lab, and gives its number.
    #[wasm_bindgen(js_name = startWorker)]
    pub(crate) fn start_worker(request: &str) -> u32;
    #[wasm_bindgen(js_name = nextReport)]
    pub(crate) fn next_report(worker: u32) -> Option<String>;
    #[wasm_bindgen(js_name = hasFailed)]
    pub(crate) fn has_failed(worker: u32) -> bool;
    #[wasm_bindgen(js_name = endWorker)]
    pub(crate) fn end_worker(worker: u32);
    /// Hands a search to their worker, and gives its number.
    #[wasm_bindgen(js_name = startSearch)]
    pub(crate) fn start_search(request: &str) -> u32;
    /// Empty if the worker has failed.
    #[wasm_bindgen(js_name = searchAnswer)]
    pub(crate) fn search_answer(search: u32) -> Option<String>;
    #[wasm_bindgen(js_name = endSearch)]
    pub(crate) fn end_search(search: u32);
}

#[wasm_bindgen(raw_module = "./facts.js")]
extern "C" {
    #[wasm_bindgen(js_name = localDate)]
    pub(crate) fn local_date(seconds: f64) -> String;
    #[wasm_bindgen(js_name = randomNumber)]
    pub(crate) fn random_number() -> u64;
    pub(crate) fn locale() -> String;
    /// Gives the page the window's title, and the language that it is in.
    #[wasm_bindgen(js_name = namePage)]
    pub(crate) fn name_page(title: &str, language: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub(crate) fn milliseconds_open() -> f64;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub(crate) fn milliseconds_since_1970() -> f64;
}
