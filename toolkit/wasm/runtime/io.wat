;; The standard streams and the arguments, through WASI.
;;
;; The streams pass through a buffer in low memory, since some hosts take an address above
;; 2 GiB for a negative number.

(import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "args_sizes_get" (func $args_sizes_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "args_get" (func $args_get (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "clock_time_get" (func $clock_time_get (param i32 i64 i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $proc_exit (param i32)))

;; How many bytes wait at BUFFER.
(global $buffered (mut i32) (i32.const 0))

(func $write_all (param $stream i32) (param $address i32) (param $count i32)
  (local $error i32)
  (loop $rest
    (if (local.get $count)
      (then
        (i32.store (i32.const IO_VECTOR) (local.get $address))
        (i32.store offset=4 (i32.const IO_VECTOR) (local.get $count))
        (local.set $error
          (call $fd_write (local.get $stream) (i32.const IO_VECTOR) (i32.const 1) (i32.const IO_COUNT)))
        (br_if $rest (i32.eq (local.get $error) (i32.const ERRNO_AGAIN)))
        ;; Nobody is listening any more, so stop as quietly as a signal would have.
        (if (local.get $error)
          (then (call $proc_exit (i32.const BROKEN_PIPE_STATUS))))
        (local.set $address (i32.add (local.get $address) (i32.load (i32.const IO_COUNT))))
        (local.set $count (i32.sub (local.get $count) (i32.load (i32.const IO_COUNT))))
        (br $rest)))))

(func $flush_to (param $stream i32)
  (local $count i32)
  ;; A host that stops the program during the write flushes again, and must find nothing.
  (local.set $count (global.get $buffered))
  (global.set $buffered (i32.const 0))
  (call $write_all (local.get $stream) (i32.const BUFFER) (local.get $count)))

(func $flush
  (call $flush_to (i32.const 1)))

;; Passes bytes through the buffer to a stream. The last of them may stay there.
(func $buffer (param $stream i32) (param $address i32) (param $count i32)
  (local $part i32)
  (loop $rest
    (local.set $part
      (call $min! (local.get $count) (i32.sub (i32.const BUFFER_BYTES) (global.get $buffered))))
    (memory.copy
      (i32.add (i32.const BUFFER) (global.get $buffered)) (local.get $address) (local.get $part))
    (global.set $buffered (i32.add (global.get $buffered) (local.get $part)))
    (local.set $address (i32.add (local.get $address) (local.get $part)))
    (if (local.tee $count (i32.sub (local.get $count) (local.get $part)))
      (then
        (call $flush_to (local.get $stream))
        (br $rest)))))

;; Tells whether the range was in bounds.
(func $write (param $stream i64) (param $string i64) (param $start i64) (param $count i64)
  (result i32)
  (local $address i32)
  (if (i32.eqz (call $in_bounds! (local.get $string) (local.get $start) (local.get $count)))
    (then (return (i32.const 0))))
  (local.set $address (call $byte_address! (local.get $string) (local.get $start)))
  (if (i64.eq (local.get $stream) (call $tag! (i32.const 1)))
    (then (call $buffer (i32.const 1) (local.get $address) (call $untag! (local.get $count))))
    (else
      (call $flush)
      (call $buffer (i32.const 2) (local.get $address) (call $untag! (local.get $count)))
      (call $flush_to (i32.const 2))))
  (i32.const 1))

;; The range must be in bounds. An error counts as the end of the input.
(func $read (param $string i64) (param $start i64) (param $count i64) (result i64)
  (local $error i32)
  (call $flush)
  (i32.store (i32.const IO_VECTOR) (i32.const BUFFER))
  (i32.store offset=4
    (i32.const IO_VECTOR) (call $min! (call $untag! (local.get $count)) (i32.const BUFFER_BYTES)))
  (loop $retry
    (local.set $error
      (call $fd_read (i32.const 0) (i32.const IO_VECTOR) (i32.const 1) (i32.const IO_COUNT)))
    (br_if $retry (i32.eq (local.get $error) (i32.const ERRNO_AGAIN))))
  (if (local.get $error)
    (then (return (i64.const 0))))
  (memory.copy
    (call $byte_address! (local.get $string) (local.get $start))
    (i32.const BUFFER)
    (i32.load (i32.const IO_COUNT)))
  (call $tag! (i32.load (i32.const IO_COUNT))))

(func $arguments (param $stack i64) (result i64)
  (local $bytes i32) (local $padded i32) (local $string i32) (local $text i32)
  (drop (call $args_sizes_get (i32.const IO_COUNT) (i32.const IO_VECTOR)))
  (local.set $bytes (i32.load (i32.const IO_VECTOR)))
  (local.set $padded (i32.and (i32.add (local.get $bytes) (i32.const 3)) (i32.const -4)))
  ;; WASI also writes a pointer to each argument. They go after the string's end, and are ignored.
  (local.set $string
    (call $allocate (local.get $stack) (i32.const STRING) (local.get $bytes)
      (i64.extend_i32_u
        (i32.add (local.get $padded) (i32.shl (i32.load (i32.const IO_COUNT)) (i32.const 2))))))
  (local.set $text (i32.add (local.get $string) (i32.const FIELDS)))
  (drop (call $args_get (i32.add (local.get $text) (local.get $padded)) (local.get $text)))
  (i64.extend_i32_u (local.get $string)))

(func $clock (result i64)
  (drop (call $clock_time_get (i32.const 0) (i64.const 1) (i32.const IO_VECTOR)))
  (i64.shl (i64.load (i32.const IO_VECTOR)) (i64.const 1)))

(func $exit (param $status i64)
  (call $flush)
  (call $proc_exit (i32.and (call $untag! (local.get $status)) (i32.const 0xff))))
