//! The cheapest way to send pieces to cells, against trying all.

use rules::{Cell, Random, UNREACHABLE, cheapest_assignment};

fn by_trying_all(rows: &[Vec<u16>], cells: &[Cell]) -> Option<u32> {
    let Some((row, others)) = rows.split_first() else { return Some(0) };
    let with = |&cell: &Cell| {
        let rest: Vec<_> = cells.iter().copied().filter(|&other| other != cell).collect();
        Some(by_trying_all(others, &rest)? + u32::from(row[cell.index()]))
    };
    cells.iter().filter(|cell| row[cell.index()] != UNREACHABLE).filter_map(with).min()
}

#[test]
fn the_assignment_is_the_cheapest_of_all() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let cells: Vec<_> = (0..random.below(7)).map(Cell::new).collect();
        let count = random.below(6);
        let mut cost = || if random.below(4) == 0 { UNREACHABLE } else { random.below(9) as u16 };
        let rows: Vec<Vec<_>> = (0..count).map(|_| cells.iter().map(|_| cost()).collect()).collect();
        assert_eq!(cheapest_assignment(&rows, &cells), by_trying_all(&rows, &cells), "{rows:?}");
    }
}
