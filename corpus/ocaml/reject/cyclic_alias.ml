type fine = Wrap of fine list
type t = t list
