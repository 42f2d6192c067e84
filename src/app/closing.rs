//! Closing the window. It is all done in `App::logic`, since a window that is minimised draws nothing.

use egui::{Context, UserAttentionType, ViewportCommand};

use super::{App, style};
use desk::{Closing, Command};

#[derive(Default)]
pub struct CloseState {
    /// The request waits for a frame, so that the desk hears first of all that was typed before it.
    is_requested: bool,
    /// The desk has the request. If it has something to ask, the window must come to the front.
    must_be_seen: bool,
}

impl App {
    pub(super) fn follow_closing(&mut self, context: &Context) {
        let view = self.desk.view();
        if view.may_close() {
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        if self.close.is_requested && self.input.is_idle() {
            self.close = CloseState { is_requested: false, must_be_seen: true };
            self.desk.send(Command::RequestClose);
        } else if self.close.must_be_seen && view.closing != Closing::NotAsked {
            self.close.must_be_seen = false;
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
            // Wayland lets no window raise itself.
            context.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
        }
        if context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            style::commit_typed_text(context);
            self.close.is_requested = true;
        }
        if self.close.is_requested {
            context.request_repaint();
        }
    }
}
