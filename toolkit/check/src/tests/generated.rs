//! Properties of generated modules.

use proptest::prelude::*;

use super::generate::Generator;
use super::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn well_typed_modules_are_accepted_alike(seeds: [u64; 8]) {
        let checked = check_both(&pack_all(&seeds.map(|seed| Generator::new(seed).module(12))));
        prop_assert_eq!(checked.findings.concat(), []);
        prop_assert_eq!((checked.nodes_cpu, checked.handoffs), (0, 0));
    }

    #[test]
    fn ill_typed_modules_are_refused_alike(seeds: [u64; 8]) {
        let modules = seeds.map(|seed| {
            let mut generator = Generator::new(seed);
            generator.mistakes = Some(40);
            generator.module(12)
        });
        prop_assert!(!check_both(&pack_all(&modules)).findings.concat().is_empty());
    }
}
