; What each kind of node means, in Surface. `$name` stands for the node's field `name`.

(rule program    $children)
(rule definition (define ($name $parameter) $body))
(rule print      (run (runtime.text:print (runtime.text:of-int $value)) (runtime.text:print "\n")))

(rule if         (if $condition $then $else))
(rule binary     ($infix $operator $left $right))
(rule call       ($function $argument))
(rule group      $inner)
(rule identifier $self/name)
(rule number     $self/int)

(operators
  (:none ("<" (%int.lt $left $right)) ("==" (%int.eq $left $right)))
  (:left ("+" (%int.add $left $right)) ("-" (%int.sub $left $right)))
  (:left ("*" (%int.mul $left $right)) ("/" (%int.div $left $right))))
