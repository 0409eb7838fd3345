module M = struct open List let size = length end
let n = M.length []
