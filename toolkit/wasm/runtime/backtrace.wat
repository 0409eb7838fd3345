;; Backtraces, in a module that keeps them. Nothing here runs until something is raised.
;;
;; A point is a number for a site and the calls that were inlined around it. Each frame of the user's
;; code notes its point as an exception leaves it. The first entry of a trail is no point, so that
;; there is always an entry before the next.

;; The offset of the trail's latest entry. Raising an exception sets it to zero.
(global $trail (mut i32) (i32.const 0))
;; The point of the latest fault or raise that was inlined.
(global $origin (mut i32) (i32.const 0))
;; Whether the program has stopped, and is only leaving its frames so that they are noted.
(global $aborting (mut i32) (i32.const 0))
(global $status (mut i32) (i32.const 0))
;; What $trail, $origin and $site were when the program failed.
(global $failed (mut i32) (i32.const 0))
(global $last_trail (mut i32) (i32.const 0))
(global $last_origin (mut i32) (i32.const 0))
(global $last_site (mut i64) (i64.const 0))

;; Gives RAISED, so that a function can end by calling this.
(func $unwound (param $point i32) (result i64)
  (local $entry i32)
  (local.set $entry (global.get $trail))
  (if (i32.eq (i32.load offset=TRAIL (local.get $entry)) (local.get $point))
    (then
      (i32.store offset=TRAIL
        (i32.add (local.get $entry) (i32.const 4))
        (i32.add (i32.load offset=TRAIL (i32.add (local.get $entry) (i32.const 4))) (i32.const 1)))
      (return (i64.const RAISED))))
  (local.set $entry (i32.add (local.get $entry) (i32.const 8)))
  (if (i32.lt_u (local.get $entry) (i32.const TRAIL_BYTES))
    (then
      (global.set $trail (local.get $entry))
      (i64.store offset=TRAIL
        (local.get $entry) (i64.or (i64.extend_i32_u (local.get $point)) (i64.const 0x100000000)))))
  (i64.const RAISED))

(func $keep_origin
  (global.set $last_origin (global.get $origin))
  (global.set $last_site (global.get $site)))

(func $keep_trail
  (global.set $last_trail (global.get $trail))
  (memory.copy (i32.const LAST_TRAIL) (i32.const TRAIL) (i32.const TRAIL_BYTES)))

;; The program's report of an exception may raise others.
(func $uncaught
  (call $keep_origin)
  (call $keep_trail))

(func $reported
  (global.set $failed (i32.const 1)))

;; A fault that raises nothing has left no frame yet. That happens once it has been reported.
(func $faulted
  (call $keep_origin)
  (global.set $aborting (i32.const 1)))

;; Ends the program, or returns if its frames are wanted. A hook may exit when the stack overflows.
(func $exit_or_abort (param $status i64)
  (if (i32.gt_u (global.get $overflowing) (global.get $aborting))
    (then (call $faulted)))
  (if (i32.eqz (global.get $aborting))
    (then (call $exit (local.get $status))))
  (global.set $status (i32.wrap_i64 (local.get $status)))
  (global.set $trail (i32.const 0)))

(func $finish_aborting
  (call $reported)
  (call $keep_trail)
  (call $exit (i64.extend_i32_u (global.get $status))))
