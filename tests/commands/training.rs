//! `train`, and the files of weights that the other commands find.

use serde_json::Value;

use super::Folder;

const SMALL: &str = "extends: breakthrough\nboard: {lattice: square, size: [5, 6]}\nstart: [BBBBB, BBBBB, ....., ....., WWWWW, WWWWW]\n";

fn weights_of(folder: &Folder, arguments: &str) -> Value {
    folder.json(&format!("analyse {arguments} --nodes 100"), 0)["weights"].clone()
}

#[test]
fn weights_are_kept_found_and_never_replaced_by_worse_ones() {
    let folder = Folder::new(&[("mine/small.yaml", SMALL), ("notes.txt", "mine")]);
    assert_eq!(weights_of(&folder, "mine/small.yaml"), Value::Null);
    let trained = folder.json("train mine/small.yaml --games 3000", 0);
    assert_eq!(
        (&trained["path"], &trained["games"], &trained["kept"]),
        (&"mine/small.weights".into(), &3000.into(), &true.into())
    );
    let checksum = &trained["weights"];
    assert!(checksum.is_string() && weights_of(&folder, "mine/small.yaml") == *checksum);
    assert_eq!(weights_of(&folder, "mine/small.yaml --no-weights"), Value::Null);
    assert_eq!(
        folder.json("match mine/small.yaml strong --games 1 --nodes 50 --records mine", 0)["weights"],
        *checksum
    );
    assert_eq!(weights_of(&folder, "mine/game-0001.yaml"), *checksum);
    let report = "report mine/small.yaml --games 4 --nodes 50 --shard 2/2";
    assert_eq!(folder.json(report, 0)["studies"][0]["weights"], *checksum);

    let good = folder.read("mine/small.weights");
    assert_eq!(folder.json("train mine/small.yaml --games 10 --no-weights --out mine/small.weights", 0)["kept"], false);
    assert_eq!(folder.read("mine/small.weights"), good);
    assert_eq!(folder.run("train mine/small.yaml --games 10 --out notes.txt").status, 2);
    assert_eq!(folder.read("notes.txt"), "mine");
}

#[test]
fn a_training_that_has_not_gained_yet_is_gone_on_from() {
    let folder = Folder::new(&[("small.yaml", SMALL)]);
    assert_eq!(folder.json("train small.yaml --games 2", 0)["kept"], false);
    let run = folder.run("analyse small.yaml --nodes 100 --json");
    assert!(run.errors.is_empty() && run.out.contains("\"weights\":null"), "{}", run.errors);
    let first = folder.read("small.weights");
    folder.json("train small.yaml --games 2", 0);
    assert_ne!(folder.read("small.weights"), first);
}

#[test]
fn damaged_foreign_and_oversized_weights_are_ignored_with_a_warning() {
    let folder = Folder::new(&[("small.yaml", SMALL)]);
    let foreign = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/variants/transfuge.weights")).unwrap();
    for (bytes, why) in
        [(&foreign[..500], "damaged"), (b"", "damaged"), (&foreign, "other rules"), (&vec![b'x'; 33 << 20], "limit")]
    {
        std::fs::write(folder.path("small.weights"), bytes).unwrap();
        let run = folder.run("analyse small.yaml --nodes 100 --json");
        assert!(run.status == 0 && run.out.contains("\"weights\":null"), "{why}");
        assert!(run.errors.starts_with("warning: small.weights") && run.errors.contains(why), "{}", run.errors);
    }
    folder.json("train small.yaml --games 2", 0);
    assert_eq!(folder.run("analyse small.yaml --nodes 100").errors, "");
}

#[test]
fn weights_outlive_a_training_for_changed_rules() {
    let folder = Folder::new(&[("small.yaml", SMALL)]);
    let checksum = folder.json("train small.yaml --games 3000", 0)["weights"].clone();
    folder.write("small.yaml", &format!("{SMALL}rules: {{max_plies: 99}}"));
    folder.json("train small.yaml --games 2", 0);
    folder.write("small.yaml", SMALL);
    assert!(checksum.is_string() && weights_of(&folder, "small.yaml") == checksum);
}

#[test]
fn a_copy_of_a_built_in_game_has_its_weights_until_its_rules_change() {
    let folder = Folder::new(&[("changed.yaml", "extends: transfuge\nrules: {max_plies: 500}")]);
    let shipped = weights_of(&folder, "transfuge");
    folder.json("init .", 0);
    assert!(shipped.is_string() && weights_of(&folder, "variants/transfuge.yaml") == shipped);
    assert!(weights_of(&folder, "changed.yaml").is_null() && !folder.path("variants/transfuge.weights").exists());
    assert_eq!(folder.json("train dodgem --games 2", 0)["path"], "variants/dodgem.weights");
}
