module Words = Set.Make (String)
let show words = String.concat "," (Words.elements words)
