use super::Desk;
use lab::{Aim, Prospect, prospect};
use rules::MoveTree;

impl Desk {
    pub fn check_par(&mut self, aim: Aim) {
        let Some(open_game) = self.open_game.as_ref().filter(|open_game| !open_game.loaded.game.is_contest()) else {
            return;
        };
        let nodes = [vec![MoveTree::ROOT], open_game.tree.path(open_game.current)].concat();
        let (line, threads) = (open_game.playthrough.clone(), self.settings.threads);
        self.show_prospect(aim, Prospect::BeingChecked);
        self.jobs.par_check = self.spawn(move |link| {
            let result = prospect(&line, &nodes, aim, threads, &link.stop);
            link.send(move |desk| {
                desk.show_prospect(aim, *result.as_ref().unwrap_or(&Prospect::Unknown));
                if let Err(error) = result {
                    desk.announce(Err(error.into()));
                }
            });
        });
    }

    fn show_prospect(&mut self, aim: Aim, prospect: Prospect) {
        if let Some(table) = &mut self.table {
            table.par_check = Some((aim, prospect));
        }
    }
}
