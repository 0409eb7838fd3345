let n = List.(length [])
let m = length []
