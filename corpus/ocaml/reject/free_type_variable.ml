type 'a fine = 'a list
type t = 'a list
