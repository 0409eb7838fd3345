let size = function `Small -> 1 | `Large -> 2
let a = size `Small
let b = size `Medium
