(* Signals are never delivered, backtraces are empty, and time only goes forward. *)
let () =
  Sys.(List.iter (Printf.printf "%d ")
    [ sigabrt; sigalrm; sigfpe; sighup; sigill; sigint; sigkill; sigpipe; sigquit; sigsegv; sigterm; sigusr1; sigusr2; sigchld;
      sigcont; sigstop; sigtstp; sigttin; sigttou; sigvtalrm; sigprof; sigbus; sigpoll; sigsys; sigtrap; sigurg; sigxcpu; sigxfsz ]);
  Sys.set_signal Sys.sigusr1 Sys.Signal_ignore; Sys.catch_break true; Sys.enable_runtime_warnings true;
  let start = Sys.time () in
  Printf.printf "\n%B %B %B %S %B\n" (Sys.signal Sys.sigusr1 Sys.Signal_default = Sys.Signal_ignore) (Sys.time () >= start && start < 60.)
    (Sys.runtime_warnings_enabled ()) (Sys.runtime_variant ()) (Sys.max_floatarray_length = Sys.max_array_length);
  Printf.printf "%B %s\n" (Sys.getenv_opt "NO_SUCH_NAME" = None) (try Sys.getenv "NO_SUCH_NAME" with Not_found -> "unset");
  let trace = Printexc.get_raw_backtrace () in
  Printf.printf "%d %d %d %B %B\n" (Printexc.raw_backtrace_length trace) (Array.length (Printexc.raw_backtrace_entries trace))
    (Printexc.raw_backtrace_length (Printexc.get_callstack 0)) (Printexc.exn_slot_id Exit <> Printexc.exn_slot_id Not_found)
    (match Printexc.backtrace_slots trace with None | Some [||] -> true | _ -> false);
  ignore (Printexc.raw_backtrace_to_string trace); Printexc.print_raw_backtrace stderr trace;
  let delayed = lazy (print_string "forced ") in
  Printf.printf "%B %B " (Lazy.is_val delayed) (Lazy.lazy_is_val (Lazy.map_val succ (Lazy.from_val 1)));
  Lazy.force delayed; Printf.printf "%B\n" (Lazy.is_val delayed);
  Printexc.set_uncaught_exception_handler (fun exn trace ->
      print_endline ("handled " ^ Printexc.to_string exn); Printexc.default_uncaught_exception_handler exn trace);
  Printexc.raise_with_backtrace Exit trace
