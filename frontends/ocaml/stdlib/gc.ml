(* Requests to collect garbage, which the collector is free to ignore. *)

let minor () : unit = ()
let major () : unit = ()
let full_major () : unit = ()
let compact () : unit = ()

(* Settings, which are kept but have no effect. *)

type control = {
  mutable minor_heap_size : int;
  mutable major_heap_increment : int;
  mutable space_overhead : int;
  mutable verbose : int;
  mutable max_overhead : int;
  mutable stack_limit : int;
  mutable allocation_policy : int;
  window_size : int;
  custom_major_ratio : int;
  custom_minor_ratio : int;
  custom_minor_max_size : int;
}

let settings__ : control ref =
  ref
    { minor_heap_size = 262144; major_heap_increment = 15; space_overhead = 120; verbose = 0;
      max_overhead = 500; stack_limit = 0; allocation_policy = 2; window_size = 1;
      custom_major_ratio = 44; custom_minor_ratio = 100; custom_minor_max_size = 8192 }

let copy__ (control : control) : control = { control with verbose = control.verbose }
let get () : control = copy__ !settings__
let set (control : control) : unit = settings__ := copy__ control
