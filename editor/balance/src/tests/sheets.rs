use proofhouse_project::{Edit, Project};
use serde_json::json;

use crate::{Bench, Import, ImportError, Rack, export};

fn changes(text: &str) -> Vec<String> {
    let import = Import::read(&Project::starter(), text.as_bytes()).unwrap();
    let changes = import.changes.iter().map(|own| format!("{} {} {}", own.id, own.column, own.after));
    changes.chain(import.problems.iter().map(|own| format!("{}: {}", own.line, own.message))).collect()
}

#[test]
fn every_column_of_every_table_comes_back_unchanged() {
    let mut project = Project::starter();
    let key = project.lookup("belt_knife").unwrap().0;
    project.apply(&Edit::Set { key, pointer: "/name".into(), value: json!("=нож, \"a\";\nb") }, None).unwrap();
    for rack in Rack::all() {
        let records: Vec<_> = rack.records(&project).map(|(_, record)| &**record).collect();
        let mut headings = rack.headings(&project);
        headings.retain(|heading| heading.column().is_some());
        let sheet = export(&Bench::of(&project), &records, &headings).unwrap();
        assert!(!records.is_empty() && !String::from_utf8_lossy(&sheet).contains("\"=нож"));
        let import = Import::read(&project, &sheet).unwrap();
        assert_eq!(json!(import), json!({ "changes": [], "problems": [], "notes": [] }), "{rack:?}");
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
    sheets.iter().for_each(|sheet| assert_eq!(changes(sheet), expected, "{sheet}"));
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
