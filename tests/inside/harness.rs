//! Drives the window by clicks. It also checks that every control has an accessible name.

use std::sync::Arc;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::support::{Scratch, eventually};
use app::App;
use desk::{Command, View};

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(scratch: &Scratch, reference: &str) -> Self {
        Self::start(scratch, Some(reference), [1600.0, 1500.0])
    }

    pub fn start(scratch: &Scratch, reference: Option<&str>, size: [f32; 2]) -> Self {
        let build =
            |context: &mut eframe::CreationContext| App::new(context, scratch.settings(), reference.map(String::from));
        let mut this = Self(Harness::builder().with_size(size).build_eframe(build));
        this.0.state().desk().send(Command::SetPace { move_time: 0.02, tempo: 0.0 });
        this.until(|view| view.table.is_some());
        this
    }

    pub fn settle(&mut self) {
        for _ in 0..2 {
            self.0.run_steps(2);
            self.0.state().desk().flush(std::time::Duration::from_secs(60));
        }
        self.0.run_steps(2);
        self.0.check_accessibility();
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&View) -> bool) -> Arc<View> {
        self.settle();
        let view = || self.0.state().desk().view();
        assert!(
            eventually(|| holds(&view())),
            "{:?} {:?} {:?}",
            view().notice,
            view().problems,
            view().console.lines()
        );
        self.settle();
        self.0.state().desk().view()
    }

    /// Where a label and a control share a name, the control comes last.
    #[track_caller]
    pub fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.0.get_all_by_label(label).last().unwrap().click();
            self.settle();
        }
    }

    pub fn type_into(&mut self, label: &str, text: &str) {
        self.click(&[label]);
        self.0.get_all_by_label(label).last().unwrap().type_text(text);
        self.settle();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// For text that is no widget, such as a cell's name.
    pub fn paints(&self, words: &str) -> bool {
        let is_it = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == words);
        self.0.output().shapes.iter().any(|clipped| is_it(&clipped.shape))
    }

    /// Events that all come during one slow frame. The harness has no place for the app's hook on input.
    pub fn all_at_once(&mut self, events: Vec<egui::Event>) {
        self.0.input_mut().events = events;
        for _ in 0..8 {
            let mut input = std::mem::take(self.0.input_mut());
            let context = self.0.ctx.clone();
            eframe::App::raw_input_hook(self.0.state_mut(), &context, &mut input);
            *self.0.input_mut() = input;
            self.0.step();
        }
        self.settle();
    }

    pub fn ask_to_close(&mut self) -> Arc<View> {
        self.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
        self.until(|_| true)
    }

    pub fn moves(&mut self) -> Vec<String> {
        let table = self.until(|_| true).table.clone().unwrap();
        table.tree.path(table.current).into_iter().map(|node| table.tree.text(node).into()).collect()
    }

    pub fn text(&mut self) -> Arc<str> {
        self.until(|_| true).editor.as_ref().unwrap().text.clone()
    }
}

pub fn plies(count: usize) -> impl Fn(&View) -> bool {
    move |view| view.table.as_ref().is_some_and(|table| table.tree.ply(table.current) == count)
}
