//! Unrolls the two loops of the fixed text that run once for every element. Drivers leave them
//! rolled, and a lane's elements are then in memory rather than in registers.

use crate::geometry::Tile;

const ITEMS: &str = "for (var item = 0u; item < ITEMS; item++) {";
const DISTANCES: &str = "for (var distance = 1u; distance < LANES; distance *= 2u) {";

/// A loop's body must end at the first brace that is indented as its header is.
pub(crate) fn unroll(text: &str, tile: Tile) -> String {
    let (mut unrolled, mut lines) = (String::new(), text.split_inclusive('\n'));
    while let Some(line) = lines.next() {
        let (name, values) = match line.trim() {
            ITEMS => ("item", Vec::from_iter(0..tile.items)),
            DISTANCES => ("distance", (0..tile.lanes.ilog2()).map(|step| 1 << step).collect()),
            _ => {
                unrolled += line;
                continue;
            }
        };
        let end = format!("{}}}", &line[..line.len() - line.trim_start().len()]);
        let body: String = lines.by_ref().take_while(|line| line.trim_end() != end).collect();
        unrolled.extend(values.iter().map(|it| format!("{{ const {name} = {it}u;\n{body}}}\n")));
    }
    unrolled
}
