let area ~width ~height = width * height
let size = area ~width:2
  ~depth:3
