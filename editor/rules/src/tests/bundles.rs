//! Writing and reading bundles.

use super::*;

fn armoury_bundle() -> Bundle {
    let mut range = Range::new();
    range.item("pistol").weight_g = 800.0 + 0.1 + 0.2;
    let mut shooter = Actor::new("shooter", "blue", Point::new(1.0 / 3.0, 0.0));
    shooter.orders = vec![Order::Change(take("pistol")), Order::Engage(Firing::default())];
    let mut bundle = Bundle::new(range.catalog, RuleSet::cdda_0f());
    bundle.scenarios.insert("lane".into(), scenario(&[shooter]));
    bundle
}

fn error_of(json: &str) -> BundleError {
    Bundle::from_json(json).unwrap_err()
}

#[test]
fn a_bundle_reads_back_exactly() {
    let bundle = armoury_bundle();
    let json = bundle.to_json();
    assert!(json.starts_with("{\n  \"proofhouse_bundle\": 1,\n"));
    assert!(json.contains("\"weight_g\": 2950.0"));
    let read_back = Bundle::from_json(&json).unwrap();
    assert_eq!(read_back, bundle);
    assert_eq!(read_back.to_json(), json);
}

#[test]
fn a_byte_order_mark_and_unknown_keys_are_passed_over() {
    let bundle = armoury_bundle();
    let json =
        bundle.to_json().replace("\"weight_g\"", "\"sheen\": [{}], \"weight_g\"").replacen('{', "{\"author\": 1,", 1);
    assert_eq!(Bundle::from_json(&format!("\u{feff}{json}")).unwrap(), bundle);
}

#[test]
fn other_text_is_no_bundle() {
    for text in ["", "id,name", "[1]", r#"[{"type": "GUN"}]"#, r#"{"type": "GUN"}"#, "{ oops"] {
        assert_eq!(error_of(text), BundleError::NotABundle, "{text}");
    }
}

#[test]
fn a_later_format_is_named_whatever_its_shape() {
    let error = error_of(r#"{"catalog": 7, "proofhouse_bundle": 2}"#);
    assert_eq!(error.to_string(), "This bundle has format 2, and this release of Proofhouse reads formats up to 1");
}

#[test]
fn damage_is_reported_with_its_place() {
    let json = armoury_bundle().to_json();
    let offset = json.find("2950.0").unwrap();
    let weight_line = json[..offset].lines().count();
    let damage = |json: &str| match error_of(json) {
        BundleError::Damaged { line, cause, .. } => (line, cause),
        error => panic!("{error}"),
    };
    assert_eq!(damage(&json[..offset]), (weight_line, "the text ends too soon".into()));
    assert_eq!(
        damage(&json.replace("2950.0", "true")),
        (weight_line, "invalid type: boolean `true`, expected f64".into())
    );
    assert_eq!(damage(&json.replace("\"weight_g\": 2950.0,", "")).1, "missing field `weight_g`");
    assert_eq!(
        error_of(r#"{"proofhouse_bundle": 1}"#).to_string(),
        "This bundle is damaged at line 1, column 24: missing field `rules`"
    );
    assert_eq!(damage(r#"{"proofhouse_bundle": "1"}"#).0, 1);
}
