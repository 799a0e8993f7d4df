use proofhouse_project::{Edit, Project};
use serde_json::json;

use crate::{Bench, Import, ImportError, Matchup, RecordCategory, export};

fn changes(text: &str) -> Vec<String> {
    let import = Import::read(&Project::starter(), text.as_bytes()).unwrap();
    let changes = import.changes.iter().map(|change| format!("{} {} {}", change.id, change.column, change.after));
    changes.chain(import.problems.iter().map(|problem| format!("{}: {}", problem.line, problem.message))).collect()
}

#[test]
fn every_column_of_every_table_comes_back_unchanged() {
    let mut project = Project::starter();
    let key = project.lookup("belt_knife").unwrap().0;
    project.apply(&Edit::Set { key, pointer: "/name".into(), value: json!("=нож, \"a\";\nb") }, None).unwrap();
    for category in RecordCategory::all() {
        let records: Vec<_> = category.records(&project).map(|(_, record)| &**record).collect();
        let mut table_columns = category.table_columns(&project);
        table_columns.retain(|table_column| table_column.field_column().is_some());
        let sheet = export(&Bench::of(&project), &Matchup::default(), &records, &table_columns).unwrap();
        assert!(!records.is_empty() && !String::from_utf8_lossy(&sheet).contains("\"=нож"));
        let import = Import::read(&project, &sheet).unwrap();
        assert_eq!(json!(import), json!({ "changes": [], "problems": [], "notes": [] }), "{category:?}");
    }
}

#[test]
fn a_sheet_gives_the_same_changes_however_it_was_saved() {
    let expected =
        ["bolt_rifle weight \"3500 g\"", "bolt_rifle 1h_recoil_multiplier 2.5", "compact_pistol weight \"585500 mg\""];
    let sheets = [
        "id,weight (g),1h_recoil_multiplier\nbolt_rifle,3500,2.5\ncompact_pistol,585.5,1.1\n",
        "\u{feff}id;weight (g);1h_recoil_multiplier\r\nbolt_rifle;3500;2,5\r\ncompact_pistol;585,5;1,10\r\n;;\r\n",
        "sep=;\nOur guns, rebalanced;;\n\n ID ;Weight [KG];1H Recoil Multiplier\n\nbolt_rifle;3,5;2,5\ncompact_pistol;0,5855;\n",
        "id\tweight\t1h_recoil_multiplier\tTime to kill (s)\rbolt_rifle\t3,5 kg\t2.5\t9\rcompact_pistol\t585.5 g\t1.1\t9",
        ",id,weight (g),1h_recoil_multiplier,\n,\"bolt_rifle\",\"3,500.00\",\"2,5\",\n,compact_pistol,5.855E+02,1.1,\n",
        "id;weight (g);1h_recoil_multiplier\nbolt_rifle;3\u{a0}500;2,5\nid;weight (g);1h_recoil_multiplier\ncompact_pistol;585,5;1,100\n",
    ];
    for sheet in &sheets {
        assert_eq!(changes(sheet), expected, "{sheet}");
    }
}

#[test]
fn a_bad_row_changes_nothing_and_says_why() {
    let cases = [
        ("bolt_rifle;90;3.500", "`3.500` could be \"3500 mg\" or \"3500 g\""),
        ("bolt_rifle;90;01.Mai", "is not a weight"),
        ("bolt_rifle;90;-1", "zero or more"),
        ("bolt_rifle;90,5;1", "must be a whole number"),
        ("bolt_rifle;=B2*2;1", "is a formula"),
        ("bolt_rifel;90;1", "Did you mean `bolt_rifle`?"),
        ("bolt_rifle;90", "2 cells, and the header 3"),
        ("bolt_rifle;90;3;5", "4 cells, and the header 3"),
        (";90;1", "no id"),
    ];
    for (row, cause) in cases {
        let found = changes(&format!("id;dispersion;weight (g)\r\n\r\nservice_pistol;400;780\r\n{row}\r\n"));
        assert!(found.len() == 2 && found[0] == "service_pistol dispersion 400", "{found:?}");
        assert!(found[1].starts_with("4: ") && found[1].contains(cause), "{found:?}");
    }
    assert!(changes("id,weight\nbelt_knife,300\n")[0].contains("is not a weight"));
    assert!(changes("id,material\nbelt_knife,stele\n")[0].contains("Did you mean `steel`?"));
    assert_eq!(
        changes("id,to_hit\nbelt_knife,1\nbelt_knife,2\n"),
        ["2: Line 3 has the same id", "3: Line 2 has the same id"]
    );
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause_and_an_unknown_column_is_noted() {
    let read = |bytes: &[u8]| Import::read(&Project::starter(), bytes);
    assert_eq!(read(b"id,name\nbelt_knife,\xe9p\xe9e").unwrap_err(), ImportError::NotUtf8(2));
    assert_eq!(read(b"name,weight\nbelt_knife,1").unwrap_err(), ImportError::NoHeader);
    assert!(matches!(read(b"id,weight (g),Weight (kg)\n"), Err(ImportError::RepeatedColumn(1, _))));
    assert!(read(b"id,wieght (g)\nbelt_knife,1").unwrap().notes[0].ends_with("Did you mean `weight`?"));
}

#[test]
fn parts_of_a_field_that_a_record_lacks_all_arrive() {
    let mut project = Project::starter();
    let import = Import::read(&project, b"id,melee_damage.bash,melee_damage.cut\npistol_magazine,1,2\n").unwrap();
    project.apply_all(&import.edits(), None).unwrap();
    assert_eq!(project.lookup("pistol_magazine").unwrap().1.get("melee_damage"), Some(&json!({ "bash": 1, "cut": 2 })));
}

fn sheet_of(project: &Project, columns: &[&str]) -> String {
    let category = RecordCategory::all().find(|category| category.name() == "gun").unwrap();
    let mut table_columns = category.table_columns(project);
    table_columns.retain(|table_column| columns.contains(&table_column.key()));
    let records = ["bolt_rifle", "service_pistol"].map(|id| &**project.lookup(id).unwrap().1);
    String::from_utf8(export(&Bench::of(project), &Matchup::default(), &records, &table_columns).unwrap()).unwrap()
}

fn set(project: &mut Project, id: &str, field: &str, value: serde_json::Value) {
    project
        .apply(&Edit::Set { key: project.lookup(id).unwrap().0, pointer: format!("/{field}"), value }, None)
        .unwrap();
}

#[test]
fn an_old_sheet_brings_only_its_own_edits_and_reports_a_cell_changed_on_both_sides() {
    let mut project = Project::starter();
    let sheet = sheet_of(&project, &["dispersion", "weight"]);
    set(&mut project, "bolt_rifle", "dispersion", json!(777));
    let import = Import::read(&project, sheet.replacen(",3600,", ",3500,", 1).as_bytes()).unwrap();
    assert_eq!(import.changes.iter().map(|change| change.after.clone()).collect::<Vec<_>>(), ["3500 g"]);
    assert!(import.problems.is_empty() && import.notes[0].ends_with("stay as they are: 1."), "{import:?}");

    let edited = sheet.replacen(",110,", ",95,", 1);
    let problem = &Import::read(&project, edited.as_bytes()).unwrap().problems[0].message;
    assert!(problem.contains("exported as `110`, the sheet has `95`, and the record now has 777"), "{problem}");
    let settled = edited.replacen(",110", ",777", 1);
    assert_eq!(Import::read(&project, settled.as_bytes()).unwrap().changes[0].after, 95);
    let forced = edited.replacen(",bolt_rifle,", ",,", 1);
    assert_eq!(Import::read(&project, forced.as_bytes()).unwrap().changes[0].after, 95);
    assert_eq!(Import::read(&project, (sheet + "compact_pistol,,500,\n").as_bytes()).unwrap().changes.len(), 1);
}

#[test]
fn a_spreadsheet_that_takes_points_for_thousands_changes_no_value() {
    let mut project = Project::starter();
    set(&mut project, "bolt_rifle", "weight", json!("7125 mg"));
    set(&mut project, "service_pistol", "name", json!(".22"));
    let sheet = sheet_of(&project, &["weight"]);
    assert!(sheet.contains(",7.1250,"), "{sheet}");
    let read = |text: &str| Import::read(&project, text.as_bytes()).unwrap();
    let garbled = read(&sheet.replace(',', ";").replace("7.1250", "71250").replace(".22", "0,22"));
    assert!(garbled.changes.is_empty() && garbled.problems.is_empty(), "{garbled:?}");

    let without_trailing_columns = read("id;name;weight (g)\nbolt_rifle;;7125\nservice_pistol;0,22;\n");
    assert!(without_trailing_columns.changes.is_empty() && without_trailing_columns.problems.len() == 1);
    assert!(changes("id,weight (g)\nbolt_rifle,3.500\n")[0].contains("could be"));
    assert_eq!(changes("id,1h_recoil_multiplier\nbolt_rifle,2.125\n"), ["bolt_rifle 1h_recoil_multiplier 2.125"]);
}

#[test]
fn the_unit_in_a_heading_is_converted_or_refused() {
    assert_eq!(
        changes("id,reload (s),sight_dispersion (MOA)\nbolt_rifle,2.5,90\n"),
        ["bolt_rifle reload 250", "bolt_rifle sight_dispersion 90"]
    );
    assert!(changes("id,reload (furlongs)\nbolt_rifle,2\n")[0].contains("this field is in moves"));
    assert!(changes("id,weight (stone)\nbolt_rifle,2\n")[0].contains("the heading's unit, `stone`"));
    assert!(changes("id,1h_recoil_multiplier (%)\nbolt_rifle,250\n")[0].contains("has no unit"));
}

#[test]
fn a_quote_left_open_refuses_the_sheet_and_a_note_of_two_lines_does_not() {
    let read = |rows: &str| Import::read(&Project::starter(), format!("id,dispersion,remark\n{rows}").as_bytes());
    for rest in ["", "service_pistol,310,fine\n", "service_pistol,310,\"quoted\"\n"] {
        assert_eq!(
            read(&format!("bolt_rifle,200,\"Long Tom\n{rest}")).unwrap_err(),
            ImportError::OpenQuote(2),
            "{rest}"
        );
    }
    assert_eq!(
        read("bolt_rifle,200,\"tighter,\nfor now, at least\"\nservice_pistol,310,6\" barrel").unwrap().changes.len(),
        2
    );
}

#[test]
fn a_fraction_whose_point_a_spreadsheet_dropped_is_not_taken_even_when_edited() {
    let mut project = Project::starter();
    set(&mut project, "bolt_rifle", "weight", json!("875 mg"));
    let problems = |text: &str| Import::read(&project, text.as_bytes()).unwrap().problems.len();
    assert_eq!(problems("id,weight (g)\nbolt_rifle,875\n"), 1);
    let edited = |cell: &str| {
        format!("id;weight (g);as exported: id;as exported: weight (g)\nbolt_rifle;{cell};bolt_rifle;875\n")
    };
    assert_eq!(["875", "0,9", "900"].map(|cell| problems(&edited(cell))), [0, 0, 1]);
}

#[test]
fn sorting_only_the_visible_columns_reverts_nothing() {
    let sheet = "id,dispersion,as exported: id,as exported: dispersion\nservice_pistol,1,bolt_rifle,2\nbolt_rifle,2,service_pistol,1\n";
    assert_eq!(changes(sheet), [""; 0]);
}

#[test]
fn a_sheet_that_has_lost_a_trailing_column_reverts_nothing_in_silence() {
    let read = |text: &str| Import::read(&Project::starter(), text.as_bytes());
    assert_eq!(
        read("id,dispersion,as exported: dispersion\nbolt_rifle,1,1\n").unwrap_err(),
        ImportError::NoExportedIds
    );
    let notes = read("id,dispersion,as exported: id\nbolt_rifle,1,bolt_rifle\n").unwrap().notes;
    assert!(notes[0].starts_with("The column `dispersion` has no `as exported` twin"), "{notes:?}");
}

#[test]
fn a_child_that_will_move_with_its_parent_is_pointed_out() {
    let mut project = Project::starter();
    let dispersion =
        |project: &Project| project.lookup("compact_pistol").unwrap().1.get("dispersion").cloned().unwrap();
    let before = dispersion(&project);
    let sheet = format!("id,dispersion\nservice_pistol,500\ncompact_pistol,{before}\n");
    let first = Import::read(&project, sheet.as_bytes()).unwrap();
    assert!(first.notes[0].contains("`dispersion` of `compact_pistol`"), "{first:?}");
    project.apply_all(&first.edits(), None).unwrap();
    assert_ne!(dispersion(&project), before);
    let second = Import::read(&project, sheet.as_bytes()).unwrap();
    project.apply_all(&second.edits(), None).unwrap();
    assert!(dispersion(&project) == before && second.notes.is_empty(), "{second:?}");
}

#[test]
fn a_bad_cell_does_not_make_the_later_columns_unknown() {
    let import = Import::read(&Project::starter(), b"id,dispersion,weight (g)\nbolt_rifle,wide,3500\n").unwrap();
    assert!(import.problems.len() == 1 && import.notes.is_empty(), "{import:?}");
}
