//! What the Web Workers call: the bot of `web/site/bot.js`, the lab of `lab.js`, and the panel's
//! searches of `search.js`.

use std::time::Duration;

use serde_json::Value;
use tbp::BotMessage;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::ai::{NODES, SLICE_NODES, Thought, presets, worker_search};
use crate::lab::worker_request;
use crate::tbp::answering::{Reaction, react};
use crate::tbp::messages::{self, Conversation};
use crate::tbp::stepwise::{StepwisePonderer, named_or_fitting};
use crate::tbp::wire::{self, MAX_LINE_BYTES};
use crate::user_text::{check_size, quote};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_open() -> f64;
    #[wasm_bindgen(js_namespace = console, js_name = warn)]
    fn warn(text: &str);
    #[wasm_bindgen(js_namespace = self, js_name = postMessage)]
    fn post_message(text: &str);
    #[wasm_bindgen(js_namespace = self)]
    fn close();
}

#[wasm_bindgen]
pub struct Bot {
    told: Conversation,
    ponderer: StepwisePonderer,
}

#[wasm_bindgen]
impl Bot {
    /// With a preset's name and a number of nodes, as the worker's address gives them.
    #[wasm_bindgen(constructor)]
    pub fn new(preset: Option<String>, nodes: Option<String>) -> Result<Bot, String> {
        let named =
            |name: String| presets::named(&name).ok_or(format!("{} is no preset", quote(&name)));
        let weights = Box::new(named_or_fitting(preset.map(named).transpose()?));
        let fault = || format!("nodes must be from {} to {}", NODES.start(), NODES.end());
        let read = |text: String| text.parse().ok().filter(|it| NODES.contains(it));
        let nodes = nodes.map(|text| read(text).ok_or_else(fault)).transpose()?;
        Ok(Self { told: Conversation::default(), ponderer: StepwisePonderer::new(weights, nodes) })
    }

    pub fn info(&self) -> String {
        wire::to_line(&BotMessage::from(messages::info()))
    }

    /// Gives the reply, if the message has one. Both are JSON.
    pub fn hear(&mut self, text: &str) -> Option<String> {
        let message = check_size(text.len(), MAX_LINE_BYTES, "it")
            .map_err(|error| error.to_string())
            .and_then(|()| serde_json::from_str::<Value>(text).map_err(|it| it.to_string()));
        let message = message.inspect_err(|cause| warn(&format!("ignored a message: {cause}")));
        let Reaction { reply, warning, quits } =
            react(&message.ok()?, &mut self.told, &mut self.ponderer);
        warning.iter().for_each(|warning| warn(warning));
        if quits {
            close();
        }
        reply.map(|reply| wire::to_line(&reply))
    }

    /// False once there is nothing left to think about.
    pub fn step(&mut self) -> bool {
        self.ponderer.step()
    }
}

#[wasm_bindgen(js_name = runRequest)]
pub fn run_request(text: &str) -> Result<(), String> {
    let clock = || Duration::from_secs_f64(milliseconds_open() / 1000.0);
    worker_request::run(text, clock, &post_message).map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub struct Search(Thought<String>);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Search, String> {
        Ok(Self(worker_search::answer(request).ok_or("that is no request for a search")?))
    }

    /// Thinks for a few milliseconds, and gives the answer if that is enough.
    pub fn step(&mut self) -> Option<String> {
        self.0.advance(4 * SLICE_NODES)
    }
}
