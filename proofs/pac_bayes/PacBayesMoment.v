(** * Maurer's moment bound

    For a variable in [0, 1] of mean p, E exp (m kl (sample mean, p)) is at
    most 2 sqrt m. That function is unbounded as p nears 1, so we work with

      envelope m top p q = sup { exp (m * rate c q p) | 0 <= c <= top },

    which is bounded and Lipschitz, and rises to it (for q <= p) with [top].

    The envelope is convex in q, so each draw may be replaced by a coin of the
    same mean. A sequence of tosses then contributes its probability under some
    other coin, which is at most 2 sqrt m times its probability under the
    Krichevsky-Trofimov mixture. *)

From Symbounds Require Export KLInverse KrichevskyTrofimov.

Lemma pow_exp x n : exp x ^ n = exp (INR n * x).
Proof.
  rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. now rewrite ln_exp.
Qed.

(** ** Convex functions of a sum *)

Section Coins.
Context {Z : Type} (D : law Z) (X : Z -> R) (phi : R -> R) (m : nat).
Hypotheses (range : in_range X 0 1) (bounded_phi : bounded phi).
Hypothesis convex : forall x t, 0 <= x -> x + 1 <= INR m -> 0 <= t <= 1 ->
  phi (x + t) <= (phi (x + 1) - phi x) * t + phi x.

Let expected n a := iid D n (fun s => phi (INR a + total X s)).

Lemma total_le_size n (s : sample Z n) : total X s <= INR n.
Proof.
  induction s as [| n z s IH]; [cbn; lra |].
  rewrite S_INR. cbn [total]. pose proof (range z). lra.
Qed.

Lemma convex_draw_le_coin n a :
  (S n + a <= m)%nat ->
  expected (S n) a <= D X * expected n (S a) + (1 - D X) * expected n a.
Proof.
  intros room%le_INR. rewrite plus_INR, S_INR in room.
  transitivity
    (D (fun z => (expected n (S a) - expected n a) * X z + expected n a));
    [| rewrite expect_affine by boundedness; lra].
  unfold expected. rewrite iid_S. apply expect_mono; try boundedness. intros z.
  rewrite <- expect_sub, Rmult_comm, <- expect_linear by boundedness.
  apply expect_mono; try boundedness. intros s. rewrite S_INR. cbn [total].
  assert (0 <= total X s) by apply total_nonneg, range. pose proof (pos_INR a).
  replace (INR a + (X z + total X s)) with (INR a + total X s + X z) by ring.
  replace (INR a + 1 + total X s) with (INR a + total X s + 1) by ring.
  pose proof (total_le_size n s).
  rewrite convex by (apply range || lra). lra.
Qed.

Lemma expect_convex_le K :
  (forall a b, (a + b = m)%nat ->
     D X ^ a * (1 - D X) ^ b * phi (INR a) <= K * mixture a b) ->
  iid D m (fun s => phi (total X s)) <= K.
Proof.
  intros at_the_end. pose proof (expect_between _ D X 0 1 range) as mean_range.
  assert (on_the_way : forall n a b, (n + a + b = m)%nat ->
    D X ^ a * (1 - D X) ^ b * expected n a <= K * mixture a b).
  { induction n as [| n IH]; intros a b length.
    - unfold expected. cbn. rewrite Rplus_0_r. now apply at_the_end.
    - etransitivity.
      + apply Rmult_le_compat_l, convex_draw_le_coin; [| lia].
        apply Rmult_le_pos; apply pow_le; lra.
      + rewrite mixture_split.
        generalize (IH (S a) b ltac:(lia)) (IH a (S b) ltac:(lia)).
        cbn [pow]. lra. }
  specialize (on_the_way m O O ltac:(lia)). rewrite mixture_0_0 in on_the_way.
  rewrite (expect_ext _ _ (fun s => phi (INR 0 + total X s)))
    by (intros; now rewrite Rplus_0_l).
  fold (expected m O). lra.
Qed.
End Coins.

(** ** The envelope *)

Definition envelope (m : nat) (top p q : R) : R :=
  sup (fun c : {c | 0 <= c <= top} => exp (INR m * rate (proj1_sig c) q p)).

Lemma exp_rate_le m c top q p :
  0 <= c <= top -> 0 <= q -> 0 <= p <= 1 ->
  exp (INR m * rate c q p) <= exp (INR m * top).
Proof.
  intros c_range ? p_range. apply exp_le, Rmult_le_compat_l; [apply pos_INR |].
  pose proof (ln_coin_mgf_range c p (proj1 c_range) p_range). unfold rate. nra.
Qed.

Lemma le_envelope m top c q p :
  0 <= c <= top -> 0 <= q -> 0 <= p <= 1 ->
  exp (INR m * rate c q p) <= envelope m top p q.
Proof.
  intros c_range ? ?.
  apply (sup_between
    (fun c : {c | 0 <= c <= top} => exp (INR m * rate (proj1_sig c) q p))
    (exp (INR m * top)) (exist _ c c_range)).
  intros [c' range']. now apply exp_rate_le.
Qed.

Lemma scaled_envelope_le w m top p q K :
  0 <= w -> 0 <= top ->
  (forall c, 0 <= c <= top -> w * exp (INR m * rate c q p) <= K) ->
  w * envelope m top p q <= K.
Proof.
  intros ? ? below.
  apply scaled_sup_le; [| easy | intros [c ?]; now apply below].
  constructor. exists 0. lra.
Qed.

Lemma envelope_le m top p q K :
  0 <= top -> (forall c, 0 <= c <= top -> exp (INR m * rate c q p) <= K) ->
  envelope m top p q <= K.
Proof.
  intros ? below. rewrite <- (Rmult_1_l (envelope _ _ _ _)).
  apply scaled_envelope_le; try lra. intros c small%below. lra.
Qed.

Lemma envelope_range m top p q :
  0 <= top -> 0 <= q -> 0 <= p <= 1 ->
  0 <= envelope m top p q <= exp (INR m * top).
Proof.
  intros. split.
  - rewrite <- (le_envelope m top 0) by lra. apply exp_nonneg.
  - apply envelope_le; auto using exp_rate_le.
Qed.

Lemma envelope_convex m top p q q' t :
  0 <= top -> 0 <= q -> 0 <= q' -> 0 <= p <= 1 -> 0 <= t <= 1 ->
  envelope m top p (q + t * (q' - q))
  <= (envelope m top p q' - envelope m top p q) * t + envelope m top p q.
Proof.
  intros ? ? ? ? between. apply envelope_le; [easy |]. intros c c_range.
  pose proof (le_envelope m top c q p) as left.
  pose proof (le_envelope m top c q' p) as right.
  set (x := INR m * rate c q p) in *. set (x' := INR m * rate c q' p) in *.
  replace (INR m * _) with (x + t * (x' - x)) by (unfold x, x', rate; ring).
  replace x' with (x + (x' - x)) in right by ring. rewrite exp_plus in *.
  generalize (exp_below_chord t (x' - x) between) (exp_pos x).
  intuition nra.
Qed.

(** Tilting a coin of bias [p] gives another coin. *)
Lemma tilted_likelihood_le c p a b :
  0 <= p <= 1 -> (1 <= a + b)%nat ->
  p ^ a * (1 - p) ^ b * exp (INR (a + b) * rate c (INR a / INR (a + b)) p)
  <= 2 * sqrt (INR (a + b)) * mixture a b.
Proof.
  intros range nonempty. pose proof (coin_mgf_positive c p range) as positive.
  pose proof (exp_pos (- c)). pose proof (lt_0_INR _ nonempty).
  rewrite <- (likelihood_le_mixture (p * exp (- c) / coin_mgf c p)); [| | easy].
  2: { unfold coin_mgf in *.
       split; [apply le_div_iff | apply div_le_iff]; nra. }
  replace (1 - _ / _) with ((1 - p) / coin_mgf c p)
    by (unfold coin_mgf in *; field; lra).
  replace (INR (a + b) * _)
    with (INR a * - c + INR (a + b) * - ln (coin_mgf c p))
    by (unfold rate; field; lra).
  rewrite exp_plus, <- !pow_exp, (exp_Ropp (ln _)), exp_ln by easy.
  unfold Rdiv. rewrite !Rpow_mult_distr, pow_add. lra.
Qed.

Theorem expect_envelope_le {Z} (D : law Z) X m top :
  in_range X 0 1 -> 1 <= INR m -> 0 <= top ->
  iid D m (fun s => envelope m top (D X) (mean X s)) <= 2 * sqrt (INR m).
Proof.
  intros range size nonneg.
  pose proof (expect_between _ D X 0 1 range) as mean_range.
  set (phi x := envelope m top (D X) (Rabs x / INR m)).
  rewrite (expect_ext _ _ (fun s => phi (total X s))).
  2: { intros s. unfold phi.
       now rewrite Rabs_pos_eq by apply total_nonneg, range. }
  apply expect_convex_le; [easy | | |]; unfold phi.
  - apply (in_range_bounded _ 0 (exp (INR m * top))). intros x.
    apply envelope_range; [| apply div_nonneg; [apply Rabs_pos |] |]; lra.
  - intros x t ? _ ?. rewrite !Rabs_pos_eq by lra.
    replace ((x + t) / INR m)
      with (x / INR m + t * ((x + 1) / INR m - x / INR m)) by lra.
    apply envelope_convex; try apply div_nonneg; lra.
  - intros a b <-. rewrite Rabs_pos_eq by apply pos_INR.
    apply scaled_envelope_le; [apply Rmult_le_pos; apply pow_le; lra | easy |].
    intros c _. apply tilted_likelihood_le; [easy | now apply INR_le].
Qed.

(** ** The squared gap, which is below a rate on either side *)

Definition exp_square (m : nat) (p q : R) : R := exp (2 * INR m * (p - q) ^ 2).

Lemma square_le_rate q p :
  0 <= p <= 1 -> exists c, 2 * (p - q) ^ 2 <= rate c q p.
Proof.
  intros range. destruct (Rle_dec q p); [eauto using pinsker_rate |].
  set (c := 4 * ((1 - p) - (1 - q))). exists (- c).
  transitivity (rate c (1 - q) (1 - p)).
  - unfold c. rewrite <- pinsker_rate; lra.
  - unfold rate. replace (coin_mgf c (1 - p)) with (exp (- c) * coin_mgf (- c) p).
    + rewrite ln_mult, ln_exp by auto using exp_pos, coin_mgf_positive. lra.
    + unfold coin_mgf. rewrite (exp_Ropp (- c)). field. apply Rgt_not_eq, exp_pos.
Qed.

Lemma exp_square_convex m p q q' t :
  0 <= t <= 1 ->
  exp_square m p (q + t * (q' - q))
  <= (exp_square m p q' - exp_square m p q) * t + exp_square m p q.
Proof.
  intros between. unfold exp_square.
  set (x := 2 * INR m * (p - q) ^ 2). set (x' := 2 * INR m * (p - q') ^ 2).
  transitivity (exp (x + t * (x' - x))).
  - apply exp_le. unfold x, x'.
    assert (0 <= INR m * (t * (1 - t) * (q' - q) ^ 2)); [| lra].
    apply Rmult_le_pos; [apply pos_INR |].
    apply Rmult_le_pos; [nra | apply pow2_ge_0].
  - replace x' with (x + (x' - x)) at 2 by ring. rewrite !exp_plus.
    generalize (exp_below_chord t (x' - x) between) (exp_pos x). intuition nra.
Qed.

Lemma exp_square_le m p q :
  0 <= p <= 1 -> 0 <= q <= 1 -> exp_square m p q <= exp (2 * INR m).
Proof.
  intros. apply exp_le. pose proof (pos_INR m).
  assert ((p - q) ^ 2 <= 1) by nra. nra.
Qed.

Theorem expect_exp_square_le {Z} (D : law Z) X m :
  in_range X 0 1 -> 1 <= INR m ->
  iid D m (fun s => exp_square m (D X) (mean X s)) <= 2 * sqrt (INR m).
Proof.
  intros range size. pose proof (expect_between _ D X 0 1 range) as mean_range.
  set (phi x := Rmin (exp_square m (D X) (x / INR m)) (exp (2 * INR m))).
  assert (inside : forall x, 0 <= x <= INR m ->
    phi x = exp_square m (D X) (x / INR m)).
  { intros x ?. apply Rmin_left, exp_square_le; [easy |].
    split; [apply div_nonneg | apply div_le_iff]; lra. }
  rewrite (expect_ext _ _ (fun s => phi (total X s))).
  2: { intros s. rewrite inside; [easy |].
       split; [apply total_nonneg, range | now apply total_le_size]. }
  apply expect_convex_le; [easy | | |].
  - apply (in_range_bounded _ 0 (exp (2 * INR m))). intros x.
    split; [apply Rmin_glb; apply exp_nonneg | apply Rmin_r].
  - intros x t ? ? ?. rewrite !inside by lra.
    replace ((x + t) / INR m)
      with (x / INR m + t * ((x + 1) / INR m - x / INR m)) by lra.
    now apply exp_square_convex.
  - intros a b <-.
    rewrite inside by (split; [apply pos_INR | apply le_INR; lia]).
    destruct (square_le_rate (INR a / INR (a + b)) _ mean_range) as [c below].
    rewrite <- (tilted_likelihood_le c (D X)) by (easy || now apply INR_le).
    apply Rmult_le_compat_l; [apply Rmult_le_pos; apply pow_le; lra |].
    apply exp_le. nra.
Qed.

(** ** Lipschitz constants *)

Lemma exp_square_lipschitz_on_square m : lipschitz_on_square (exp_square m).
Proof.
  exists (exp (2 * INR m) * (4 * INR m)). intros p q p' q' ? ? ? ?.
  pose proof (exp_square_le m p q ltac:(easy) ltac:(easy)) as small.
  unfold exp_square in *. pose proof (pos_INR m).
  set (distance := Rabs _ + Rabs _).
  assert (0 <= distance) by (unfold distance; split_Rabs; lra).
  assert (close : (p - q) ^ 2 - (p' - q') ^ 2 <= 2 * distance).
  { assert (- distance <= p - q - (p' - q') <= distance)
      by (unfold distance; split_Rabs; lra).
    replace (_ - _) with ((p - q - (p' - q')) * (p - q + (p' - q'))) by ring.
    assert (- 2 <= p - q + (p' - q') <= 2) by lra.
    set (u := p - q - _) in *. set (v := p - q + _) in *. nra. }
  set (x := 2 * INR m * (p - q) ^ 2) in *. set (x' := 2 * INR m * (p' - q') ^ 2).
  assert (x - x' <= 4 * INR m * distance) by (unfold x, x'; nra).
  transitivity (exp x * (4 * INR m * distance)).
  - pose proof (exp_above_tangent x x'). pose proof (exp_pos x). nra.
  - rewrite (Rmult_assoc (exp _)). apply Rmult_le_compat_r; nra.
Qed.

Lemma rate_lipschitz c top p q p' q' :
  0 <= c <= top -> 0 <= p <= 1 -> 0 <= p' <= 1 ->
  rate c q p - rate c q' p' <= exp top * (Rabs (p - p') + Rabs (q - q')).
Proof.
  intros c_range range range'.
  assert (in_q : c * (q' - q) <= exp top * Rabs (q - q')).
  { pose proof (exp_ineq1_le top). split_Rabs; nra. }
  enough (ln (coin_mgf c p') - ln (coin_mgf c p) <= exp top * Rabs (p - p'))
    by (unfold rate; lra).
  pose proof (exp_above_tangent (ln (coin_mgf c p)) (ln (coin_mgf c p')))
    as tangent.
  rewrite !exp_ln in tangent by now apply coin_mgf_positive.
  assert (close : coin_mgf c p' - coin_mgf c p <= Rabs (p - p')).
  { pose proof (exp_opp_range c (proj1 c_range)). unfold coin_mgf.
    split_Rabs; nra. }
  assert (large : 1 <= exp top * coin_mgf c p).
  { rewrite <- (exp_ln (coin_mgf c p)), <- exp_plus, <- exp_0
      by now apply coin_mgf_positive.
    apply exp_le. pose proof (ln_coin_mgf_range c p). lra. }
  pose proof (coin_mgf_positive c p range). pose proof (Rabs_pos (p - p')).
  apply Rmult_le_reg_l with (coin_mgf c p); nra.
Qed.

Lemma exp_rate_lipschitz m c top p q p' q' :
  0 <= c <= top -> 0 <= p <= 1 -> 0 <= q -> 0 <= p' <= 1 ->
  exp (INR m * rate c q p) - exp (INR m * rate c q' p')
  <= exp (INR m * top) * INR m * exp top * (Rabs (p - p') + Rabs (q - q')).
Proof.
  intros c_range range nonneg range'.
  pose proof (rate_lipschitz c top p q p' q' c_range range range') as close.
  pose proof (exp_rate_le m c top q p c_range nonneg range) as small.
  rewrite Rmult_assoc, Rmult_assoc. set (distance := exp top * _) in *.
  assert (0 <= distance).
  { generalize (exp_pos top) (Rabs_pos (p - p')) (Rabs_pos (q - q')).
    unfold distance. nra. }
  pose proof (pos_INR m). apply (Rmult_le_compat_l (INR m)) in close; [| easy].
  transitivity (exp (INR m * rate c q p) * (INR m * distance)).
  - pose proof (exp_above_tangent (INR m * rate c q p) (INR m * rate c q' p')).
    pose proof (exp_pos (INR m * rate c q p)). nra.
  - apply Rmult_le_compat_r; nra.
Qed.

Lemma exp_rate_lipschitz_on_square m c :
  0 <= c -> lipschitz_on_square (fun p q => exp (INR m * rate c q p)).
Proof. eexists. intros. apply (exp_rate_lipschitz m c c); lra. Qed.

Lemma envelope_lipschitz_on_square m top :
  0 <= top -> lipschitz_on_square (envelope m top).
Proof.
  intros nonneg. exists (exp (INR m * top) * INR m * exp top).
  intros p q p' q' ? ? ? ?. set (change := _ * (Rabs _ + Rabs _)).
  enough (envelope m top p q <= envelope m top p' q' + change) by lra.
  apply envelope_le; [easy |]. intros c c_range.
  pose proof (exp_rate_lipschitz m c top p q p' q').
  pose proof (le_envelope m top c q' p'). unfold change. lra.
Qed.
