;; The point test of fan.ts, on eight points at a time. A rough test in 16-bit whole numbers settles all but those next
;; to the outline. They get the very sums of fan.ts, so the answers are the same. rough-fan.ts has the grid.
;;
;; Memory:  0 the fan   128 the rough fan   512 lane lists   8704 a chunk of xs   16896 its ys   25088 the indices found
;; The rough fan:  128 shiftX   136 shiftY   144 zero   152 fromSide   156 toSide   160 wide   164 least   168 most
;;                 172 whether it has an inner radius   176 the doubt   180 the number 8
(module
  (memory (export "memory") 9)

  ;; Whether two offsets from the origin are in the half-plane whose inward normal is stored at $side.
  (func $onSide (param $side i32) (param $x v128) (param $y v128) (result i32)
    (i64x2.bitmask
      (f64x2.ge
        (f64x2.add
          (f64x2.mul (v128.load64_splat (local.get $side)) (local.get $x))
          (f64x2.mul (v128.load64_splat offset=8 (local.get $side)) (local.get $y)))
        (v128.const f64x2 0 0))))

  ;; A bit for each of the two points at $at that is in the fan: three normals, its origin, and two squared radii.
  (func $exactly (param $at i32) (result i32)
    (local $x v128) (local $y v128) (local $squared v128) (local $a i32) (local $b i32) (local $c i32)
    (local.set $x (f64x2.sub (v128.load offset=8704 (local.get $at)) (v128.load64_splat (i32.const 48))))
    (local.set $y (f64x2.sub (v128.load offset=16896 (local.get $at)) (v128.load64_splat (i32.const 56))))
    (local.set $squared (f64x2.add (f64x2.mul (local.get $x) (local.get $x)) (f64x2.mul (local.get $y) (local.get $y))))
    (local.set $a (call $onSide (i32.const 0) (local.get $x) (local.get $y)))
    (local.set $b (call $onSide (i32.const 16) (local.get $x) (local.get $y)))
    (local.set $c (call $onSide (i32.const 32) (local.get $x) (local.get $y)))
    (i32.and
      (i64x2.bitmask
        (v128.and
          (f64x2.ge (local.get $squared) (v128.load64_splat (i32.const 64)))
          (f64x2.le (local.get $squared) (v128.load64_splat (i32.const 72)))))
      (select
        (i32.or (i32.or (local.get $a) (local.get $b)) (local.get $c))
        (i32.and (i32.and (local.get $a) (local.get $b)) (local.get $c))
        (i32.load (i32.const 160)))))

  ;; The same for eight points.
  (func $settle (param $at i32) (result i32)
    (i32.or
      (i32.or
        (call $exactly (local.get $at))
        (i32.shl (call $exactly (i32.add (local.get $at) (i32.const 16))) (i32.const 2)))
      (i32.or
        (i32.shl (call $exactly (i32.add (local.get $at) (i32.const 32))) (i32.const 4))
        (i32.shl (call $exactly (i32.add (local.get $at) (i32.const 48))) (i32.const 6)))))

  ;; Tests $count points, a multiple of eight, of which the first has the index $first. Appends those inside to the
  ;; $found indices so far, and returns how many there are then.
  (func (export "select") (param $count i32) (param $first i32) (param $found i32) (result i32)
    (local $at i32) (local $end i32) (local $inside i32) (local $list i32) (local $hollow i32)
    (local $x v128) (local $y v128) (local $low v128) (local $high v128) (local $margins v128)
    (local $firsts v128) (local $eights v128) (local $shiftXs v128) (local $shiftYs v128) (local $zeros v128)
    (local $fromSides v128) (local $toSides v128) (local $wides v128) (local $mosts v128) (local $doubts v128)

    (local.set $end (i32.shl (local.get $count) (i32.const 3)))
    (local.set $found (i32.shl (local.get $found) (i32.const 2)))
    (local.set $firsts (i32x4.splat (local.get $first)))
    (local.set $shiftXs (v128.load64_splat (i32.const 128)))
    (local.set $shiftYs (v128.load64_splat (i32.const 136)))
    (local.set $zeros (v128.load32_splat (i32.const 148)))
    (local.set $fromSides (v128.load32_splat (i32.const 152)))
    (local.set $toSides (v128.load32_splat (i32.const 156)))
    (local.set $wides (v128.load32_splat (i32.const 160)))
    (local.set $mosts (v128.load32_splat (i32.const 168)))
    (local.set $hollow (i32.load (i32.const 172)))
    (local.set $doubts (v128.load16_splat (i32.const 176)))
    ;; V8 would build a constant vector anew in every round of the loop.
    (local.set $eights (v128.load32_splat (i32.const 180)))

    (loop $eight
      ;; The upper halves of shifted doubles, less that of zero, are their places on the rough grid. Narrowing
      ;; saturates, so whatever is far away, infinite or NaN lands outside the radius.
      (local.set $x
        (i16x8.narrow_i32x4_s
          (i32x4.sub
            (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31
              (f64x2.add (v128.load offset=8704 (local.get $at)) (local.get $shiftXs))
              (f64x2.add (v128.load offset=8720 (local.get $at)) (local.get $shiftXs)))
            (local.get $zeros))
          (i32x4.sub
            (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31
              (f64x2.add (v128.load offset=8736 (local.get $at)) (local.get $shiftXs))
              (f64x2.add (v128.load offset=8752 (local.get $at)) (local.get $shiftXs)))
            (local.get $zeros))))
      (local.set $y
        (i16x8.narrow_i32x4_s
          (i32x4.sub
            (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31
              (f64x2.add (v128.load offset=16896 (local.get $at)) (local.get $shiftYs))
              (f64x2.add (v128.load offset=16912 (local.get $at)) (local.get $shiftYs)))
            (local.get $zeros))
          (i32x4.sub
            (i8x16.shuffle 4 5 6 7 12 13 14 15 20 21 22 23 28 29 30 31
              (f64x2.add (v128.load offset=16928 (local.get $at)) (local.get $shiftYs))
              (f64x2.add (v128.load offset=16944 (local.get $at)) (local.get $shiftYs)))
            (local.get $zeros))))
      ;; As x, y, x, y... for the first four points and for the last.
      (local.set $low (i8x16.shuffle 0 1 16 17 2 3 18 19 4 5 20 21 6 7 22 23 (local.get $x) (local.get $y)))
      (local.set $high (i8x16.shuffle 8 9 24 25 10 11 26 27 12 13 28 29 14 15 30 31 (local.get $x) (local.get $y)))

      ;; How far beyond the nearest bound each point is. A wide fan is the opposite of the narrow one that it leaves.
      (local.set $margins
        (v128.xor
          (local.get $wides)
          (i16x8.narrow_i32x4_s
            (i32x4.max_s
              (i32x4.dot_i16x8_s (local.get $low) (local.get $fromSides))
              (i32x4.dot_i16x8_s (local.get $low) (local.get $toSides)))
            (i32x4.max_s
              (i32x4.dot_i16x8_s (local.get $high) (local.get $fromSides))
              (i32x4.dot_i16x8_s (local.get $high) (local.get $toSides))))))
      (local.set $low (i32x4.dot_i16x8_s (local.get $low) (local.get $low)))
      (local.set $high (i32x4.dot_i16x8_s (local.get $high) (local.get $high)))
      (local.set $margins
        (i16x8.max_s
          (local.get $margins)
          (i16x8.narrow_i32x4_s
            (i32x4.sub (local.get $low) (local.get $mosts))
            (i32x4.sub (local.get $high) (local.get $mosts)))))
      (if (local.get $hollow)
        (then
          (local.set $margins
            (i16x8.max_s
              (local.get $margins)
              (i16x8.narrow_i32x4_s
                (i32x4.sub (v128.load32_splat (i32.const 164)) (local.get $low))
                (i32x4.sub (v128.load32_splat (i32.const 164)) (local.get $high)))))))

      ;; Eight bits for those inside, and above them eight for those in doubt.
      (local.set $inside
        (i8x16.bitmask
          (i8x16.narrow_i16x8_s
            (local.get $margins)
            (i16x8.sub (i16x8.abs (local.get $margins)) (local.get $doubts)))))
      (if (i32.gt_u (local.get $inside) (i32.const 255))
        (then (local.set $inside (call $settle (local.get $at)))))

      ;; Eight indices are written whatever the answers, those inside first, and kept by moving past them.
      (local.set $list (i32.shl (local.get $inside) (i32.const 5)))
      (v128.store offset=25088 (local.get $found) (i32x4.add (local.get $firsts) (v128.load offset=512 (local.get $list))))
      (v128.store offset=25104 (local.get $found) (i32x4.add (local.get $firsts) (v128.load offset=528 (local.get $list))))
      (local.set $found (i32.add (local.get $found) (i32.shl (i32.popcnt (local.get $inside)) (i32.const 2))))
      (local.set $firsts (i32x4.add (local.get $firsts) (local.get $eights)))
      (br_if $eight (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 64))) (local.get $end))))
    (i32.shr_u (local.get $found) (i32.const 2))))
