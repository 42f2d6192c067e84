//! All that a front end can ask of the desk.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Concern, Desk, Extent, LabWork, Occupant, Pairing, Remedy, Resolution, SolveOrder, Template};
use draw::Naming;
use export::Sizes;
use files::{Change, Location, Shelf};
use lab::{Aim, Setting};
use rules::{Cell, NodeId, Piece, Player, Variant};

pub enum Command {
    // Files.
    /// With the file that the command line names.
    Start(Option<String>),
    Open(Location),
    OpenFolder(PathBuf),
    Duplicate(Location),
    Rename(Location, String),
    Delete(Location),
    Create(Template),
    CreateVariant {
        starter: usize,
        name: String,
    },
    SaveAll,
    SaveText(Option<PathBuf>),
    SaveRecord(Option<PathBuf>),
    SavePart(Shelf),
    ResolveConflict(Resolution),
    MakePuzzle,
    Export {
        path: PathBuf,
        extent: Extent,
        sizes: Sizes,
    },
    ExportBooklet {
        path: PathBuf,
        sizes: Sizes,
    },
    Recover {
        is_wanted: bool,
    },
    RequestClose,
    StayOpen,
    Close {
        saves: bool,
    },
    CloseNow,
    QuitUnattended,
    ListFolder(Option<PathBuf>),
    /// The user has seen that the last action failed.
    Dismiss,

    // Editing.
    ShowInEditor(Location),
    EditFile(Location),
    Type {
        revision: u64,
        text: String,
    },
    UndoEdit {
        is_redo: bool,
    },
    Revert,
    KeepEdits,
    Design(Vec<Change>),
    Paint(Arc<Variant>, Change),

    // Moves. `serial` is that of the position which the window showed.
    Pick {
        serial: u64,
        cell: Cell,
        by_hops: bool,
    },
    PickUp {
        serial: u64,
        cell: Cell,
    },
    DropOffBoard {
        serial: u64,
    },
    ChooseReserve {
        serial: u64,
        piece: Piece,
    },
    StopHere {
        serial: u64,
    },
    LetGo,
    PlayAt {
        serial: u64,
        text: String,
    },
    PlayText(String),

    // The tree of lines.
    GoTo(NodeId),
    Preview(NodeId),
    Step(isize),
    TakeBack {
        forward: bool,
    },
    Restart,
    NewGame {
        swaps_sides: bool,
    },
    PlayOnWith(Remedy),
    ClearMoves,
    Comment(NodeId, String),
    PromoteLine(NodeId),
    DeleteLine(NodeId),

    // Seats.
    Seat(Player, Occupant),
    ShowBot(Player),
    SetPace {
        move_time: f64,
        tempo: f64,
    },
    Pause {
        is_paused: bool,
    },
    StepBot,
    StartMatch {
        pairing: Pairing,
        games: usize,
        move_time: f64,
    },
    StopMatch,

    // Help for a player.
    ShowNaming(Naming),
    ShowRules(bool),
    Analyse(bool),
    CheckPar(Aim),
    StartReview,
    CloseReview,
    Retry(NodeId),
    ShowAnswer,
    EndRetry,

    // The solver and the lab.
    Solve(SolveOrder),
    StopSolver,
    ForgetSearch,
    ChooseSolution(usize),
    ShowSolution(usize),
    StepSolution,
    PlaySolution,
    StopPlayback,
    Hint,
    StartLab(LabWork),
    StopLab,
    RecallLab,
    ApplySettings(Vec<Setting>),
    OpenFarthest(usize),
    OpenCase(usize),
}

impl Command {
    /// Typing, saving and closing do not wait for a script that a reload is running. The reload is made again.
    pub(super) fn is_urgent(&self) -> bool {
        matches!(
            self,
            Self::Type { .. }
                | Self::Design(_)
                | Self::SaveAll
                | Self::SaveText(_)
                | Self::SaveRecord(_)
                | Self::ResolveConflict(_)
                | Self::RequestClose
                | Self::StayOpen
                | Self::Close { .. }
                | Self::CloseNow
                | Self::QuitUnattended
        )
    }
}

impl Desk {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Start(reference) => self.start(reference.as_deref()),
            Command::Duplicate(location) => self.duplicate(&location),
            Command::Rename(location, title) => self.rename(&location, &title),
            Command::Delete(location) => self.delete(&location),
            Command::Open(location) => self.open(location),
            Command::OpenFolder(folder) => self.open_folder(&folder),
            Command::Create(template) => self.create(template),
            Command::CreateVariant { starter, name } => self.create_variant(starter, &name),
            Command::SaveAll => self.save_all(),
            Command::SaveText(path) => self.save_text(path),
            Command::SaveRecord(path) => self.save_record(path),
            Command::SavePart(shelf) => self.save_part(shelf),
            Command::ResolveConflict(resolution) => self.resolve_conflict(resolution),
            Command::MakePuzzle => self.make_puzzle(),
            Command::Export { path, extent, sizes } => self.export(&path, extent, sizes),
            Command::ExportBooklet { path, sizes } => self.export_booklet(&path, sizes),
            Command::Recover { is_wanted } => self.recover(is_wanted),
            Command::RequestClose => self.request_close(),
            Command::StayOpen => self.stay_open(),
            Command::Close { saves } => self.finish(saves),
            Command::CloseNow => self.close_now(),
            Command::QuitUnattended => self.quit_unattended(),
            Command::ListFolder(path) => self.list_folder(path),
            Command::Dismiss => drop(self.problems.remove(&Concern::LastAction)),
            Command::ShowInEditor(location) => self.show_in_editor(&location),
            Command::EditFile(location) => self.edit_file(&location),
            Command::Type { revision, text } => self.type_text(revision, &text),
            Command::UndoEdit { is_redo } => self.undo_edit(is_redo),
            Command::Revert => self.revert(),
            Command::KeepEdits => self.keep_edits(),
            Command::Design(changes) => self.design(changes),
            Command::Paint(seen, stroke) => self.paint(&seen, stroke),
            Command::Pick { serial, cell, by_hops } => self.pick(serial, cell, by_hops),
            Command::PickUp { serial, cell } => self.pick_up(serial, cell),
            Command::DropOffBoard { serial } => self.drop_off_board(serial),
            Command::ChooseReserve { serial, piece } => self.choose_reserve(serial, piece),
            Command::StopHere { serial } => self.stop_here(serial),
            Command::LetGo => self.let_go(),
            Command::PlayAt { serial, text } => self.play_at(serial, &text),
            Command::PlayText(text) => self.play_text(&text),
            Command::GoTo(node) => self.go_to(node),
            Command::Preview(node) => self.preview(node),
            Command::Step(plies) => self.step(plies),
            Command::TakeBack { forward } => self.take_back(forward),
            Command::Restart => self.restart(),
            Command::NewGame { swaps_sides } => self.new_game(swaps_sides),
            Command::PlayOnWith(remedy) => self.play_on_with(remedy),
            Command::ClearMoves => self.clear_moves(),
            Command::Comment(node, text) => self.change_tree(|tree| tree.set_comment(node, &text)),
            Command::PromoteLine(node) => self.change_tree(|tree| tree.promote(node)),
            Command::DeleteLine(node) => self.change_tree(|tree| tree.delete(node)),
            Command::Seat(player, occupant) => self.seat(player, occupant),
            Command::ShowBot(player) => self.show_bot(player),
            Command::SetPace { move_time, tempo } => self.set_pace(move_time, tempo),
            Command::Pause { is_paused } => self.pause(is_paused),
            Command::StepBot => self.step_bot(),
            Command::StartMatch { pairing, games, move_time } => self.start_match(pairing, games, move_time),
            Command::StopMatch => self.stop_match(),
            Command::ShowNaming(naming) => self.show_naming(naming),
            Command::ShowRules(is_wanted) => self.set_showing_rules(is_wanted),
            Command::Analyse(is_wanted) => self.set_analysing(is_wanted),
            Command::CheckPar(aim) => self.check_par(aim),
            Command::StartReview => self.start_review(),
            Command::CloseReview => self.close_review(),
            Command::Retry(mistake) => self.retry(mistake),
            Command::ShowAnswer => self.show_answer(),
            Command::EndRetry => self.end_retry(),
            Command::Solve(order) => self.solve(order),
            Command::ForgetSearch => self.forget_search(),
            Command::ChooseSolution(place) => self.choose_solution(place),
            Command::StopSolver => self.stop_solver(),
            Command::ShowSolution(ply) => self.show_solution(ply),
            Command::StepSolution => self.step_solution(),
            Command::PlaySolution => self.play_solution(),
            Command::StopPlayback => self.stop_playback(),
            Command::Hint => self.hint(),
            Command::StartLab(work) => self.start_lab(work),
            Command::RecallLab => self.recall_lab(),
            Command::ApplySettings(settings) => self.apply_settings(&settings),
            Command::StopLab => self.stop_lab(),
            Command::OpenFarthest(place) => self.open_farthest(place),
            Command::OpenCase(place) => self.open_case(place),
        }
    }
}
