;; The point test of fan.ts on two doubles at a time, without branches. The sums are the same, and so are the answers.
;; Memory holds a chunk of xs at 0, of ys at 8192, and the indices found at 16384.
(module
  (memory (export "memory") 1)

  ;; Tests `count` points, an even number, of which the first has the index `first`. Returns how many are inside.
  ;; `wide` is -1 if any of the three sides suffices, and 0 if all must hold.
  (func (export "select")
    (param $count i32) (param $first i32) (param $wide i32)
    (param $originX f64) (param $originY f64) (param $least f64) (param $most f64)
    (param $aX f64) (param $aY f64) (param $bX f64) (param $bY f64) (param $cX f64) (param $cY f64)
    (result i32)
    (local $at i32) (local $end i32) (local $out i32) (local $lanes i32)
    (local $x v128) (local $y v128) (local $squared v128) (local $a v128) (local $b v128) (local $c v128)
    (local $originXs v128) (local $originYs v128) (local $leasts v128) (local $mosts v128) (local $wides v128)
    (local $aXs v128) (local $aYs v128) (local $bXs v128) (local $bYs v128) (local $cXs v128) (local $cYs v128)

    (local.set $end (i32.shl (local.get $count) (i32.const 3)))
    (local.set $wides (i32x4.splat (local.get $wide)))
    (local.set $originXs (f64x2.splat (local.get $originX)))
    (local.set $originYs (f64x2.splat (local.get $originY)))
    (local.set $leasts (f64x2.splat (local.get $least)))
    (local.set $mosts (f64x2.splat (local.get $most)))
    ;; p + q >= 0 exactly when p >= -q, which saves an addition a side.
    (local.set $aXs (f64x2.splat (local.get $aX)))
    (local.set $aYs (f64x2.splat (f64.neg (local.get $aY))))
    (local.set $bXs (f64x2.splat (local.get $bX)))
    (local.set $bYs (f64x2.splat (f64.neg (local.get $bY))))
    (local.set $cXs (f64x2.splat (local.get $cX)))
    (local.set $cYs (f64x2.splat (f64.neg (local.get $cY))))

    (loop $pairs
      (local.set $x (f64x2.sub (v128.load (local.get $at)) (local.get $originXs)))
      (local.set $y (f64x2.sub (v128.load offset=8192 (local.get $at)) (local.get $originYs)))
      (local.set $squared
        (f64x2.add (f64x2.mul (local.get $x) (local.get $x)) (f64x2.mul (local.get $y) (local.get $y))))
      (local.set $a
        (f64x2.ge (f64x2.mul (local.get $aXs) (local.get $x)) (f64x2.mul (local.get $aYs) (local.get $y))))
      (local.set $b
        (f64x2.ge (f64x2.mul (local.get $bXs) (local.get $x)) (f64x2.mul (local.get $bYs) (local.get $y))))
      (local.set $c
        (f64x2.ge (f64x2.mul (local.get $cXs) (local.get $x)) (f64x2.mul (local.get $cYs) (local.get $y))))
      (local.set $lanes
        (i64x2.bitmask
          (v128.and
            (v128.and
              (f64x2.le (local.get $squared) (local.get $mosts))
              (f64x2.ge (local.get $squared) (local.get $leasts)))
            (v128.or
              (v128.and (v128.and (local.get $a) (local.get $b)) (local.get $c))
              (v128.and (local.get $wides) (v128.or (v128.or (local.get $a) (local.get $b)) (local.get $c)))))))

      ;; Each index is written whatever the answer, and kept by moving past it.
      (i32.store offset=16384 (local.get $out) (local.get $first))
      (local.set $out (i32.add (local.get $out) (i32.shl (i32.and (local.get $lanes) (i32.const 1)) (i32.const 2))))
      (i32.store offset=16384 (local.get $out) (i32.add (local.get $first) (i32.const 1)))
      (local.set $out (i32.add (local.get $out) (i32.shl (i32.and (local.get $lanes) (i32.const 2)) (i32.const 1))))

      (local.set $first (i32.add (local.get $first) (i32.const 2)))
      (br_if $pairs (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (i32.shr_u (local.get $out) (i32.const 2))))
