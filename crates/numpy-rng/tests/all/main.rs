//! Both streams against draws recorded from NumPy by `record.py`.

use numpy_rng::rand_core::{Rng, SeedableRng};
use numpy_rng::{Generator, RandomState};
use serde_json::{Value, json};

/// Makes one of the recorded calls on either kind of stream.
macro_rules! draw {
    ($rng:expr, $call:expr) => {{
        let real = |i: usize| $call[i].as_f64().unwrap();
        let whole = |i: usize| $call[i].as_i64().unwrap();
        let size = |i: usize| whole(i) as usize;
        match $call[0].as_str().unwrap() {
            "random" => json!($rng.randoms(size(1))),
            "uniform" => json!($rng.uniforms(real(1), real(2), size(3))),
            "normal" => json!($rng.normals(real(1), real(2), size(3))),
            "integers" => json!($rng.integers(whole(1), whole(2), size(3))),
            "permutation" => json!($rng.permutation(size(1))),
            "choice" => json!($rng.choice(size(1), size(2))),
            "bytes" => {
                let mut bytes = vec![0; size(1)];
                $rng.fill_bytes(&mut bytes);
                json!(bytes)
            }
            other => panic!("unknown call {other}"),
        }
    }};
}

#[test]
fn every_call_gives_numpys_draws() {
    let recorded: Value = serde_json::from_str(include_str!("draws.json")).unwrap();
    for stream in recorded["streams"].as_array().unwrap() {
        let seed = stream["seed"].as_u64().unwrap();
        let (mut current, mut legacy) = (Generator::new(seed), RandomState::new(seed as u32));
        for (i, call) in recorded["calls"].as_array().unwrap().iter().enumerate() {
            let place = format!("{}({seed}), {call}", stream["kind"]);
            let ours = if stream["kind"] == "Generator" {
                draw!(current, call)
            } else {
                draw!(legacy, call)
            };
            let (ours, last) = (
                ours.as_array().unwrap(),
                stream["last"][i].as_array().unwrap(),
            );
            for (a, b) in ours[ours.len() - last.len()..].iter().zip(last) {
                let near = (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-13;
                assert!(
                    a == b || (call[0] == "normal" && near),
                    "{place}: {a} against {b}"
                );
            }
            let sum: f64 = ours.iter().map(|value| value.as_f64().unwrap()).sum();
            let expected = stream["sum"][i].as_f64().unwrap();
            assert!(
                (sum - expected).abs() <= 1e-10 * expected.abs(),
                "{place}: sum {sum} against {expected}"
            );
        }
    }
}

#[test]
fn single_and_bulk_normals_are_one_stream() {
    let (mut single, mut bulk) = (Generator::new(3), Generator::seed_from_u64(3));
    let one_by_one: Vec<f64> = (0..10_000).map(|_| single.normal(1.0, 2.0)).collect();
    assert_eq!(one_by_one, bulk.normals(1.0, 2.0, 10_000));
    assert_eq!(single, bulk);
}

#[test]
fn rands_way_of_seeding_gives_numpys_legacy_stream() {
    assert_eq!(RandomState::seed_from_u64(3), RandomState::new(3));
    // np.random.RandomState([3, 7]).random()
    let first = RandomState::seed_from_u64((7 << 32) + 3).random();
    assert_eq!(first, 0.05823949437771969);
}

#[test]
#[should_panic(expected = "cannot choose 4 distinct numbers out of 3")]
fn choosing_too_many_is_refused() {
    Generator::new(0).choice(3, 4);
}

#[test]
#[should_panic(expected = "no integer in 2..2")]
fn an_empty_range_is_refused() {
    RandomState::new(0).integer(2, 2);
}

#[test]
#[should_panic(expected = "standard deviation is -1")]
fn a_negative_spread_is_refused() {
    Generator::new(0).normal(0.0, -1.0);
}
