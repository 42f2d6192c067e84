//! A report as one HTML page that needs no other file.

use super::analysis::replay;
use super::chart::{bars, shares};
use super::histogram::Histogram;
use crate::{Analysis, Plan, comparison, in_words};
use draw::{Color, Figure, Layout, Palette, Picture, cells, diagram, diagram_layout, escaped, tint};
use files::Diagnostic;
use play::wilson;
use rules::count_of;

pub fn page(analyses: &[Analysis], plan: Plan) -> Result<String, Diagnostic> {
    let title = match analyses {
        [only] => format!("Report on {}", escaped(&only.study.name)),
        _ => format!("Report on {} variants", analyses.len()),
    };
    let histograms = Histogram::all(analyses);
    let section = |(variant, analysis)| section(analysis, &histograms, variant);
    let sections = analyses.iter().enumerate().map(section).collect::<Result<String, _>>()?;
    Ok(format!(
        "<!doctype html>\n<html lang='en'><head><meta charset='utf-8'><meta name='viewport' content='width=device-width'>\
         <title>{title}</title><style>{}</style></head><body><h1>{title}</h1>\
         <p><small>The engine played itself with seed {}, searching {} positions a move after two random moves each. \
         Intervals are 95%.</small></p>{}{sections}</body></html>\n",
        include_str!("page.css"),
        plan.seed,
        plan.nodes,
        table(analyses),
    ))
}

fn table(analyses: &[Analysis]) -> String {
    let names: String = analyses.iter().map(|analysis| format!("<th>{}</th>", escaped(&analysis.study.name))).collect();
    let mut rows = format!("<tr><th></th>{names}</tr>");
    for row in comparison(analyses) {
        rows += &format!("<tr><th>{}</th>", escaped(&row.name));
        for entry in row.entries {
            let (class, mark) = if entry.differs { ("differs", "* ") } else { ("", "") };
            rows += &format!("<td class='{class}'>{mark}{} <small>{}</small></td>", entry.value, entry.interval);
        }
        rows += "</tr>";
    }
    let key = if analyses.len() > 1 {
        "<p><small>* differs from the first column by more than chance explains.</small></p>"
    } else {
        ""
    };
    format!("<table>{rows}</table>{key}")
}

/// Text in which `code` stands between backticks.
fn prose(text: &str) -> String {
    escaped(text)
        .split('`')
        .enumerate()
        .map(|(place, part)| if place % 2 == 1 { format!("<code>{part}</code>") } else { part.into() })
        .collect()
}

fn figure(layout: &Layout, figures: Vec<Figure>, caption: &str) -> String {
    let picture = Picture::new(layout.size, figures).to_inline_svg(30.0);
    format!("<figure>{picture}<figcaption>{}</figcaption></figure>", escaped(caption))
}

fn section(analysis: &Analysis, histograms: &[Histogram], variant: usize) -> Result<String, Diagnostic> {
    let (game, games) = (&analysis.game, analysis.games());
    let layout = diagram_layout(game);
    let after = |moves: &[String], caption: &str| {
        let playthrough = replay(&game.as_puzzle(), moves, |_| {}).or_else(|_| replay(game, moves, |_| {}))?;
        let before = playthrough.positions().nth_back(1).unwrap_or(playthrough.position());
        Ok::<_, Diagnostic>(figure(&layout, diagram(game, &layout, before, playthrough.played().last()), caption))
    };
    let listed = |moves: &[String]| {
        format!(
            "<details><summary>The game's {}</summary><p class='moves'>{}</p></details>",
            count_of(moves.len(), "move"),
            escaped(&moves.join(" "))
        )
    };
    let mut html = format!("<h2>{}</h2>", escaped(&analysis.study.name));
    html.extend(analysis.caution().map(|caution| format!("<p><b>{caution}</b></p>")));
    for warning in &analysis.warnings {
        let (message, cure, end) =
            (prose(&warning.message), prose(&warning.advice()), after(&warning.moves, "How that game ends")?);
        let failed = warning.trials.iter().filter(|trial| !trial.cures);
        let failed: String = failed
            .map(|trial| {
                format!(
                    "<p><small>Tried, and not offered: {}. {}</small></p>",
                    escaped(&in_words(&trial.settings)),
                    escaped(&trial.effect)
                )
            })
            .collect();
        html += &format!(
            "<div class='warning'><div><p><b>{message}</b></p><p>{cure}</p>{failed}{}</div>{end}</div>",
            listed(&warning.moves)
        );
    }
    if analysis.warnings.is_empty() {
        html += "<p>Play and search found nothing to warn of.</p>";
    }
    html.extend(analysis.unused.iter().map(|sentence| format!("<p>{}</p>", escaped(sentence))));
    let share = |name: String, count: usize| (name, count as f64 / games.max(1) as f64, wilson(count as f64, games));
    let results: Vec<_> = analysis.endings.iter().map(|(ending, &count)| share(ending.clone(), count)).collect();
    let deeper = (
        format!("score in {}", count_of(analysis.deeper.games(), "game")),
        analysis.deeper.score(0.5),
        analysis.deeper.interval(0.5),
    );
    let charts = [shares("How the games ended", &results), shares("Searching three plies against one", &[deeper])];
    let charts = [charts.concat(), histograms.iter().map(|histogram| bars(histogram, variant)).collect()];
    let hottest = analysis.heat.iter().max().map_or(1.0, |&most| most.max(1) as f32);
    let heat = game.variant.board.cells().map(|cell| {
        let fill = Color::rgb(0xFF_F7E6).mixed(Color::rgb(0xB0_2A0C), analysis.heat[cell.index()] as f32 / hottest);
        tint(&layout, cell, fill)
    });
    let heat = figure(
        &layout,
        cells(&game.variant.board, &layout, &Palette::LIGHT).into_iter().chain(heat).collect(),
        "Where moves end; darker is more often",
    );
    let chain = after(
        &analysis.longest_chain,
        &format!("The longest chain: {}", analysis.longest_chain.last().map_or("none", String::as_str)),
    )?;
    let stage = |sixth: usize| {
        after(
            &analysis.typical[..analysis.typical.len() * sixth / 6],
            &format!("Ply {}", analysis.typical.len() * sixth / 6),
        )
    };
    let stages = (1..=6).map(stage).collect::<Result<String, _>>()?;
    Ok(html
        + &format!(
            "<div class='grid'>{}</div><h3>On the board</h3><div class='grid'>{heat}{chain}</div><h3>A typical game</h3><div class='strip'>{stages}</div>{}",
            charts.concat(),
            listed(&analysis.typical)
        ))
}
