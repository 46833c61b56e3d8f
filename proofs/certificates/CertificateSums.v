(** * Binomial sums in interval arithmetic

    Sauer's sum and the binomial distribution function are both made of the
    series [sum over j <= k of C(m, j) x^j].  Each term is the one before times
    [x (m - j) / (j + 1)], so Interval's arithmetic can enclose it in [k] steps,
    however large [m] is.  The lemmas at the end turn that computation into
    bounds. *)

From Interval Require Import Specific_bigint Specific_ops Float_full.
From Interval Require Import Xreal Interval.
From Symbounds Require Import RulesFacts.

Module Floats := SpecificFloat BigIntRadix2.
Module Intervals := FloatIntervalFull Floats.
Module Extended := IntervalExt Intervals.

(** The number [digits * 10 ^ exponent]. *)
Definition decimal (digits exponent : Z) : R :=
  IZR digits * powerRZ 10 exponent.

Section Arithmetic.
Variable bits : positive.
Let precision := Floats.PtoP bits.
Let number := Intervals.fromZ precision.
Let add := Intervals.add precision.
Let sub := Intervals.sub precision.
Let mul := Intervals.mul precision.
Let div := Intervals.div precision.

Definition encloses box x := contains (Intervals.convert box) (Xreal x).

Definition decimal_box digits exponent :=
  mul (number digits) (Intervals.power_int precision (number 10) exponent).

Lemma decimal_enclosed digits exponent :
  encloses (decimal_box digits exponent) (decimal digits exponent).
Proof.
  apply Extended.mul_correct; [apply Intervals.fromZ_correct |].
  apply (Extended.power_int_correct precision exponent _ 10),
    Intervals.fromZ_correct.
Qed.

Definition surely_le box box' :=
  match Intervals.sign_large (sub box' box) with
  | Xeq | Xgt => true
  | _ => false
  end.

Lemma surely_le_correct box box' x y :
  surely_le box box' = true -> encloses box x -> encloses box' y -> x <= y.
Proof.
  unfold surely_le. intros sure ? ?.
  assert (gap : encloses (sub box' box) (y - x))
    by now apply Extended.sub_correct.
  generalize (Intervals.sign_large_correct (sub box' box)).
  destruct (Intervals.sign_large _); try discriminate; intros known.
  - injection (known _ gap). lra.
  - destruct (known _ gap) as [_ nonnegative]. cbn in nonnegative. lra.
Qed.

(** From the term and the sum at [j] to those at [j + 1]. *)
Definition next_term (m : Z) x '((j, term, sum) : Z * _ * _) :=
  let term' := mul (div (mul term (number (m - j))) (number (j + 1))) x in
  ((j + 1)%Z, term', add term' sum).

Definition series_box m x (k : N) :=
  N.iter k (next_term m x) (0%Z, number 1, number 1).

Lemma series_enclosed m box x k : encloses box x ->
  let term j := choose (IZR m) j * x ^ j in
  let '(j, last, sum) := series_box m box k in
  j = Z.of_N k /\ encloses last (term (N.to_nat k)) /\
  encloses sum (sum_below (S (N.to_nat k)) term).
Proof.
  intros inside term. unfold series_box.
  induction k as [| k smaller] using N.peano_ind.
  - unfold term. cbn [N.iter N.to_nat sum_below choose pow].
    rewrite Rplus_0_r, Rmult_1_l. repeat split; apply Intervals.fromZ_correct.
  - rewrite N.iter_succ, Nnat.N2Nat.inj_succ.
    destruct (N.iter k _ _) as [[j last] sum], smaller as (-> & ? & ?).
    cbn [next_term]. set (next := mul _ box).
    assert (encloses next (term (S (N.to_nat k)))).
    { replace (term _) with
        (term (N.to_nat k) * IZR (m - Z.of_N k) / IZR (Z.of_N k + 1) * x).
      - apply Extended.mul_correct; [apply Extended.div_correct |];
          [apply Extended.mul_correct | |];
            easy || apply Intervals.fromZ_correct.
      - unfold term. cbn [choose pow].
        rewrite minus_IZR, plus_IZR, <- Znat.N_nat_Z, <- INR_IZR_INZ.
        unfold Rdiv. ring. }
    repeat split; [lia | easy | now apply Extended.add_correct].
Qed.

Lemma whole_numeral k : whole (IZR k) = N.to_nat (Z.to_N k).
Proof. unfold whole. now rewrite Int_part_IZR, Znat.Z_N_nat. Qed.

Lemma series_sum_enclosed m box x k : encloses box x -> (0 <= m)%Z ->
  encloses (snd (series_box m box (Z.to_N k)))
    (sum_below (S (whole (IZR k))) (fun j =>
      choose (INR (whole (IZR m))) j * x ^ j)).
Proof.
  intros inside ?%IZR_le. rewrite INR_whole, whole_numeral by (easy || integer).
  generalize (series_enclosed m box x (Z.to_N k) inside).
  cbv zeta. destruct (series_box _ _ _) as [[? ?] ?]. now intros (_ & _ & sum).
Qed.

Definition sauer_box m d := snd (series_box m (number 1) (Z.to_N d)).

Lemma sauer_enclosed m d : (0 <= m)%Z ->
  encloses (sauer_box m d) (binomial_sum (whole (IZR m)) (whole (IZR d))).
Proof.
  intros. unfold binomial_sum. erewrite sum_below_ext.
  - apply (series_sum_enclosed m _ 1); [apply Intervals.fromZ_correct | easy].
  - intros. cbv beta. rewrite pow1. ring.
Qed.

Definition cdf_box m k digits exponent :=
  let p := decimal_box digits exponent in
  let q := sub (number 1) p in
  mul (Intervals.exp precision (mul (number m) (Intervals.ln precision q)))
      (snd (series_box m (div p q) (Z.to_N k))).

Lemma cdf_enclosed m k digits exponent :
  (0 <= m)%Z -> (0 <= k)%Z -> decimal digits exponent < 1 ->
  encloses (cdf_box m k digits exponent)
           (binomial_cdf (whole (IZR m)) (decimal digits exponent) (IZR k)).
Proof.
  intros size ?%IZR_le ?. pose proof (decimal_enclosed digits exponent).
  assert (encloses (sub (number 1) (decimal_box digits exponent))
                   (1 - decimal digits exponent)).
  { apply Extended.sub_correct; [apply Intervals.fromZ_correct | easy]. }
  rewrite <- (INR_whole (IZR k)), binomial_cdf_odds by (easy || integer).
  apply Extended.mul_correct.
  - rewrite INR_whole by (integer || now apply IZR_le).
    apply Extended.exp_correct, Extended.mul_correct;
      [apply Intervals.fromZ_correct | now apply Extended.ln_correct].
  - apply series_sum_enclosed; [now apply Extended.div_correct | easy].
Qed.

(** ** Bounds by computation *)

Lemma binomial_sum_between m d low low' high high' :
  (let sum := sauer_box m d in
   (0 <=? m)%Z && surely_le (decimal_box low low') sum
               && surely_le sum (decimal_box high high'))%bool = true ->
  decimal low low' <= binomial_sum (whole (IZR m)) (whole (IZR d))
    <= decimal high high'.
Proof.
  intros [[size%Z.leb_le above]%andb_prop below]%andb_prop.
  split; [apply (surely_le_correct _ _ _ _ above)
         | apply (surely_le_correct _ _ _ _ below)];
    auto using decimal_enclosed, sauer_enclosed.
Qed.

Lemma binomial_inverse_below m k delta u u' c c' :
  ((0 <=? m)%Z && (0 <=? k)%Z
   && surely_le (cdf_box m k u u') (decimal_box c c'))%bool = true ->
  0 <= decimal u u' < 1 -> decimal c c' < delta ->
  binomial_inverse (IZR k) (whole (IZR m)) delta <= decimal u u'.
Proof.
  intros [[?%Z.leb_le count%Z.leb_le]%andb_prop rare]%andb_prop [? ?] ?.
  assert (binomial_cdf (whole (IZR m)) (decimal u u') (IZR k) <= decimal c c').
  { eapply surely_le_correct; eauto using decimal_enclosed, cdf_enclosed. }
  assert (same : INR (whole (IZR k)) = IZR k).
  { apply INR_whole; [integer | now apply IZR_le]. }
  rewrite <- same. apply binomial_inverse_le; rewrite ?same; lra.
Qed.

Lemma binomial_inverse_above m k delta l l' c c' :
  ((0 <=? m)%Z && (0 <=? k)%Z
   && surely_le (decimal_box c c') (cdf_box m k l l'))%bool = true ->
  0 <= decimal l l' < 1 -> delta <= decimal c c' ->
  decimal l l' <= binomial_inverse (IZR k) (whole (IZR m)) delta.
Proof.
  intros [[?%Z.leb_le ?%Z.leb_le]%andb_prop likely]%andb_prop [? ?] ?.
  apply le_binomial_inverse; [lra |]. apply Rle_trans with (decimal c c');
    [easy |].
  eapply surely_le_correct; eauto using decimal_enclosed, cdf_enclosed.
Qed.
End Arithmetic.
