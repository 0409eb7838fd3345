;; Asking an accelerator. Only a module that is made for one runs this.

;; The host is called twice, since making room for its reply may move everything that it has seen:
;; first with the request, to give the reply's size, and then to write the reply.
(func $ask (param $stack i64) (param $request i64) (result i64)
  (local $bytes i32) (local $room i32)
  (local.set $bytes
    (call_indirect (param i32 i64) (result i32)
      (i32.wrap_i64 (local.get $stack)) (local.get $request) (i32.const ASK_CODE)))
  (local.set $room (global.get $next))
  (if (i32.gt_u (i32.add (local.get $room) (local.get $bytes)) (global.get $limit))
    (then (local.set $room (call $refill (local.get $stack) (local.get $bytes)))))
  (global.set $next (i32.add (local.get $room) (local.get $bytes)))
  (call_indirect (param i32) (result i64)
    (local.get $room) (i32.add (i32.const ASK_CODE) (i32.const 1))))
