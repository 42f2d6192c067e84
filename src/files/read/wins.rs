//! The `win` key.

use super::move_rules::read_kind;
use super::players::read_player;
use super::settings::read_verb;
use super::zones::ZoneReader;
use crate::{Diagnostic, Node, vocabulary as key};
use rules::{Condition, Kind, Player, Quorum, WinRule, Zone, limits};

pub fn read_wins(node: Option<&Node>, zones: ZoneReader, kinds: &[Kind]) -> Result<Vec<WinRule>, Diagnostic> {
    let items = node.filter(|node| !node.is_none()).map_or(&[][..], Node::items);
    if let Some(extra) = items.get(limits::WAYS_TO_WIN) {
        return Err(extra.error(format_args!("the limit is {} ways to win", limits::WAYS_TO_WIN)).help("remove some"));
    }
    items.iter().map(|item| read_win(item, zones, kinds)).collect()
}

fn read_win(node: &Node, zones: ZoneReader, kinds: &[Kind]) -> Result<WinRule, Diagnostic> {
    let (verb, value) = read_verb(node, &key::WAYS_TO_WIN, "way to win", "a way to win such as {reach: last_row}")?;
    let player = key::FOR.of(node).map(|name| read_player(name, zones.players)).transpose()?;
    let kind = key::KIND.of(node).map(|name| read_kind(name, kinds)).transpose()?;
    let condition = match verb.key.name {
        "enemies_left" => Condition::EnemiesLeft(value.whole(0..=usize::MAX)?),
        "own_left" => Condition::OwnLeft(value.whole(0..=usize::MAX)?),
        _ => {
            // The others need no `facing` for a zone that is not theirs.
            let zone = |each| {
                if player.is_none_or(|only| only == each) { zones.zone(value, each) } else { Ok(Zone::default()) }
            };
            let zones = (0..zones.players.len()).map(Player::new).map(zone).collect::<Result<_, _>>()?;
            Condition::Reach(zones, read_quorum(key::COUNT.of(node))?)
        }
    };
    Ok(WinRule { condition, player, kind })
}

fn read_quorum(node: Option<&Node>) -> Result<Quorum, Diagnostic> {
    match node {
        None => Ok(Quorum::AtLeast(1)),
        Some(node) if node.is("all") => Ok(Quorum::All),
        Some(node) => {
            node.whole(1..=limits::CELLS).map(Quorum::AtLeast).map_err(|error| error.help("write a number, or `all`"))
        }
    }
}
