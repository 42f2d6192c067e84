use super::listed;
use crate::{Area, Direction, Game, PlayerInfo, Zone};

/// More cells than this are counted, not named.
const MOST_NAMED: usize = 12;

fn faces_aside(player: &PlayerInfo) -> bool {
    player.facing.is_some_and(|facing| facing != Direction::N && facing != Direction::S)
}

impl Game {
    /// Where something happens, as in "on the last row".
    pub(crate) fn describe_zone(&self, zone: &Zone) -> String {
        match (zone.name.as_deref(), &zone.area) {
            (Some("last_row"), _) if self.variant.players.iter().any(faces_aside) => {
                "on the farthest row, as its player faces".into()
            }
            (Some("last_row"), _) => "on the farthest row".into(),
            (Some("home"), _) => "at home".into(),
            (Some("camp"), _) => "in the own camp".into(),
            (Some(name), _) => format!("in the zone \"{name}\""),
            (None, Area::All) => "anywhere".into(),
            (None, area) => format!("on {}", self.describe_area(area, "or")),
        }
    }

    fn describe_area(&self, area: &Area, conjunction: &str) -> String {
        match area {
            Area::All => "the whole board".into(),
            Area::Home => "its home".into(),
            Area::Camp => "its camp".into(),
            Area::Cells(cells) if cells.is_empty() => "no cell".into(),
            Area::Cells(cells) if cells.len() > MOST_NAMED => format!("{} cells", cells.len()),
            Area::Cells(cells) => listed(cells.iter().map(|&cell| self.variant.board.name(cell)), conjunction),
        }
    }

    pub(super) fn describe_named_zones(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for zone in &self.variant.zones {
            let cells = if zone.is_alike_for_all() {
                self.describe_area(&zone.areas[0], "and")
            } else {
                let players = self.variant.players.iter().zip(&zone.areas);
                let parts =
                    players.map(|(player, area)| format!("{} for {}", self.describe_area(area, "and"), player.name));
                parts.collect::<Vec<_>>().join("; ")
            };
            sentences.push(format!("The zone \"{}\" is {cells}.", zone.name));
        }
        sentences
    }
}
