//! The list of zones, and painting one.

use egui::Ui;

use super::form::{Form, KeyPath};
use crate::style;
use files::{Change, Node};
use rules::{Area, Cell, NamedZone, NoStop, Player, Variant, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ZoneBrush {
    /// One zone's cells for one player, or for all.
    Zone { zone: usize, player: Option<Player> },
    /// The cells on which a player may not stop.
    NoStop(Player),
}

fn cells_of(area: &Area) -> Vec<Cell> {
    match area {
        Area::Cells(cells) => cells.to_vec(),
        Area::All | Area::Home | Area::Camp => Vec::new(),
    }
}

fn zone_node(variant: &Variant, areas: &[Area], is_by_player: bool) -> Node {
    let node = |area: &Area| match area {
        Area::Cells(cells) => Node::list_of(cells.iter().map(|&cell| Node::word(variant.board.name(cell)))),
        Area::All => Node::word("all"),
        Area::Home => Node::word("home"),
        Area::Camp => Node::word("camp"),
    };
    let by_player = variant.players.iter().zip(areas).map(|(player, area)| (&player.name, node(area)));
    if is_by_player { Node::map_of(by_player) } else { node(&areas[0]) }
}

impl ZoneBrush {
    /// Each zone, once for all or once for each player as the file has it.
    pub fn all(variant: &Variant, rules: &Node) -> Vec<Self> {
        let of_zone = |(zone, named): (usize, &NamedZone)| -> Vec<Self> {
            if is_by_player(rules, named) {
                variant.all_players().map(|player| Self::Zone { zone, player: Some(player) }).collect()
            } else {
                vec![Self::Zone { zone, player: None }]
            }
        };
        let has_list = |player: &Player| matches!(variant.players[player.index()].no_stop, NoStop::Cells(_));
        variant
            .zones
            .iter()
            .enumerate()
            .flat_map(of_zone)
            .chain(variant.all_players().filter(has_list).map(Self::NoStop))
            .collect()
    }

    pub fn name(self, variant: &Variant) -> String {
        match self {
            Self::Zone { zone, player: None } => variant.zones[zone].name.to_string(),
            Self::Zone { zone, player: Some(player) } => {
                format!("{} of {}", variant.zones[zone].name, variant.player_name(player))
            }
            Self::NoStop(player) => format!("no stop for {}", variant.player_name(player)),
        }
    }

    pub fn barred_cells(self, variant: &Variant) -> Vec<Cell> {
        match self {
            Self::NoStop(player) if let NoStop::Cells(cells) = &variant.players[player.index()].no_stop => {
                cells.clone()
            }
            _ => Vec::new(),
        }
    }

    /// The first cell decides whether a stroke adds cells or removes them.
    pub fn paint(self, variant: &Variant, first: Cell, stroke: &[(Cell, bool)]) -> Change {
        let player = match self {
            Self::Zone { zone, player } => {
                return Self::paint_zone(variant, &variant.zones[zone], player, first, stroke);
            }
            Self::NoStop(player) => player,
        };
        let old = self.barred_cells(variant);
        let is_barred = |cell: &Cell| {
            if stroke.iter().any(|(touched, _)| touched == cell) { !old.contains(&first) } else { old.contains(cell) }
        };
        let names = variant.board.cells().filter(is_barred).map(|cell| Node::word(variant.board.name(cell)));
        Change::Rule(vec!["players".into(), player.index().to_string(), "no_stop".into()], Some(Node::list_of(names)))
    }

    /// A turned cell goes to the player opposite.
    fn paint_zone(
        variant: &Variant,
        zone: &NamedZone,
        owner: Option<Player>,
        first: Cell,
        stroke: &[(Cell, bool)],
    ) -> Change {
        let own = owner.unwrap_or_default().index();
        let adds = !cells_of(&zone.areas[own]).contains(&first);
        let mut areas = zone.areas.clone();
        for &(cell, is_turned) in stroke {
            let turn = if is_turned && owner.is_some() { areas.len() / 2 } else { 0 };
            let player = (own + turn) % areas.len();
            let others = cells_of(&areas[player]).into_iter().filter(|&other| other != cell);
            areas[player] = Area::of_cells(others.chain(adds.then_some(cell)));
        }
        Change::Rule(vec!["zones".into(), zone.name.to_string()], Some(zone_node(variant, &areas, owner.is_some())))
    }
}

fn is_by_player(rules: &Node, zone: &NamedZone) -> bool {
    !zone.is_alike_for_all() || rules.at_path(&["zones", &zone.name]).is_some_and(|node| node.entries("").is_ok())
}

impl Form<'_> {
    pub fn zones(&mut self, ui: &mut Ui) {
        let variant = &self.draft.variant;
        for zone in &variant.zones {
            let path = KeyPath::rule("zones").then(&zone.name);
            ui.push_id(&*zone.name, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.label(egui::RichText::new(&*zone.name).strong());
                    let mut is_by_player = is_by_player(self.draft.rules(), zone);
                    if variant.players.len() > 1
                        && ui
                            .checkbox(&mut is_by_player, "One for each player")
                            .on_hover_text("Each player has cells of its own in this zone.")
                            .changed()
                    {
                        self.set(&path, Some(zone_node(variant, &zone.areas, is_by_player)));
                    }
                    if ui.button("Remove").accessible_name(format!("Remove the zone {}", zone.name)).clicked() {
                        self.set(&path, self.inherits().then(|| Node::word("none")));
                    }
                });
            });
        }
        let name = super::form::row(ui, "New zone", "A named set of cells, for rules to refer to.", |ui| {
            style::committed_text(ui, "Name of a new zone", "", 120.0)
        });
        let is_new =
            |name: &&str| !name.is_empty() && variant.zones.iter().all(|zone| !zone.name.eq_ignore_ascii_case(name));
        if let Some(name) =
            name.as_deref().map(str::trim).filter(is_new).filter(|_| variant.zones.len() < limits::ZONES)
        {
            self.set(&KeyPath::rule("zones").then(name), Some(Node::list_of([])));
        }
        style::small(ui, "Type a name and press Enter. Then choose \"zones\" above the board, and paint its cells.");
    }
}
