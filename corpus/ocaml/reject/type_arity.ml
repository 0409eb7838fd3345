let fine : int list = []
let x : (int, int) list = []
