//! The game in a page: what `web/site/main.js` calls to start it, and to tell it what has happened.

use std::cell::RefCell;

use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use wasm_bindgen::prelude::wasm_bindgen;

use super::launch::{Launch, in_a_window};
use super::play::go_out_of_sight;
use super::replays::{StorageWarning, downloads_plugin};
use super::shared::{BeforeTicks, Closer, JobQueue, KeyFocus, Notice, Request, Requests, t, tf};
use super::{bringing, inspector, keys, rest};
use crate::app::shared::edit;
use crate::game::Setup;
use crate::host::page;
use crate::host::storage::Settings;
use crate::rules::Rules;

/// The page's way to the app, which Bevy's event loop owns.
#[derive(Default)]
struct Mailbox {
    requests: Option<Requests>,
    alarm: Option<EventLoopProxy<WinitUserEvent>>,
    closer: Closer,
}

thread_local! {
    static MAILBOX: RefCell<Mailbox> = RefCell::default();
}

fn post(fill: impl FnOnce(&mut Requests)) {
    let alarm = MAILBOX.with_borrow_mut(|mailbox| {
        fill(mailbox.requests.get_or_insert_default());
        mailbox.alarm.clone()
    });
    let _ = alarm.map(|alarm| alarm.send_event(WinitUserEvent::WakeUp));
}

fn ask(request: impl Request) {
    post(|requests| requests.ask(request));
}

fn collect_mail(world: &mut World) {
    let alarm = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    let requests = MAILBOX.with_borrow_mut(|mailbox| {
        mailbox.alarm = alarm;
        mailbox.requests.take()
    });
    if let Some(requests) = requests {
        world.resource_mut::<Requests>().append(requests);
        rest::stir(world);
    }
}

fn name_page(window: Single<&Window, Changed<Window>>, settings: Res<Settings>) {
    page::name_page(&window.title, settings.language.as_deref().unwrap_or("en"));
}

#[wasm_bindgen(js_name = startGame)]
pub fn start_game() {
    let launch = Launch::new(Setup::new(Rules::modern(), page::random_number()));
    let window = Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints {
            min_width: 1.0,
            min_height: 1.0,
            ..default()
        },
        // The page keeps the game's keys from the browser, but lets a paste and a reload through.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = in_a_window(launch, window, Some(&page::locale()));
    app.add_plugins(downloads_plugin)
        .add_systems(RunFixedMainLoop, collect_mail.in_set(BeforeTicks::Listen))
        .add_systems(Last, name_page);
    let closer = app.world().resource::<JobQueue>().closer.clone();
    MAILBOX.with_borrow_mut(|mailbox| mailbox.closer = closer);
    app.run();
}

#[wasm_bindgen]
pub fn wake() {
    post(|_| {});
}

#[wasm_bindgen(js_name = openFiles)]
pub fn open_files(paths: Vec<String>) {
    post(|requests| bringing::open_files(requests, paths.into_iter().map(Into::into).collect()));
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(fragment: String) {
    ask(inspector::open_link(fragment));
}

#[wasm_bindgen]
pub fn paste(text: String) {
    ask(|world: &mut World| {
        // A text field takes a paste by itself.
        if !world.resource::<KeyFocus>().in_text_field {
            bringing::paste(text).carry_out(world);
        }
    });
}

#[wasm_bindgen(js_name = linkShared)]
pub fn link_shared(is_copied: bool) {
    let text = if is_copied {
        t("Copied.")
    } else {
        t("The link is in the address bar, to copy from there.")
    };
    ask(Notice::news(text));
}

#[wasm_bindgen(js_name = textCopied)]
pub fn text_copied(is_copied: bool) {
    let text = if is_copied {
        t("Copied.")
    } else {
        t("This page may not use the clipboard, so the text is downloaded.")
    };
    ask(Notice::news(text));
}

#[wasm_bindgen(js_name = fileUnreadable)]
pub fn file_unreadable(name: &str) {
    ask(Notice::warning(tf("{0} cannot be read.", &[&name])));
}

#[wasm_bindgen(js_name = storageRefused)]
pub fn storage_refused(is_full: bool) {
    ask(edit(move |it: &mut StorageWarning| it.is_full = Some(is_full)));
}

/// A hidden page may be ended with no further word, so all is saved now.
#[wasm_bindgen]
pub fn hide() {
    MAILBOX.with_borrow(|mailbox| mailbox.closer.clone()).do_exit_tasks();
    ask(keys::in_game(go_out_of_sight));
}
