(** * Lower sums and primitives

    By the mean value theorem, a primitive gains at least the area of each
    rectangle under its derivative. So its gain bounds the integral. At an
    improper lower end it needs no value, only a lower bound.

    A continuous function is uniformly so, and narrow rectangles then miss
    hardly any of the gain. So the integral is the usual one. *)

From Symbounds Require Export DefinitionsCalculus UnboundedMeans.

Lemma lower_sum_ordered h a b x : lower_sum h a b x -> a <= b.
Proof. induction 1; lra. Qed.

Lemma one_rectangle h a b height : a <= b ->
  (forall u, a < u < b -> height <= h u) -> lower_sum h a b ((b - a) * height).
Proof.
  intros. rewrite <- Rplus_0_l. apply add_rectangle; auto using no_rectangles.
Qed.

Lemma lower_sum_le_integral h a b :
  finite_integral h a b -> lower_sums_at_most h a b (integral h a b).
Proof.
  intros [J small] x below.
  apply (sup_between (fun x => proj1_sig x) J (exist _ x below)).
  intros [x' ?]. now apply small.
Qed.

Lemma integral_le h a b x J :
  lower_sum h a b x -> lower_sums_at_most h a b J -> integral h a b <= J.
Proof.
  intros below small. apply sup_le; [eauto |]. intros [x' ?]. now apply small.
Qed.

Lemma lower_sums_of_gain h G a b :
  (forall u v height, a <= u -> u < v -> v <= b ->
     (forall w, u < w < v -> height <= h w) -> (v - u) * height <= G v - G u) ->
  lower_sums_at_most h a b (G b - G a).
Proof.
  intros gains x below.
  induction below as [| u v x height below IH [wide | <-] under]; [lra | |].
  - apply lower_sum_ordered in below.
    specialize (IH ltac:(intros; apply gains; auto; lra)).
    specialize (gains u v height below wide (Rle_refl _) under). lra.
  - specialize (IH gains). lra.
Qed.

Lemma rectangle_le_gain G slope u v height : u < v ->
  (forall w, u <= w <= v -> derivable_pt_lim G w (slope w)) ->
  (forall w, u < w < v -> height <= slope w) -> (v - u) * height <= G v - G u.
Proof.
  intros wide primitive under.
  destruct (MVT_cor2 G slope u v wide primitive) as (w & -> & ?%under). nra.
Qed.

Section Primitive.
Context (h G slope : R -> R) (a b : R).

Lemma lower_sums_of_primitive :
  (forall u, a <= u <= b -> derivable_pt_lim G u (slope u) /\ h u <= slope u) ->
  lower_sums_at_most h a b (G b - G a).
Proof.
  intros primitive. apply lower_sums_of_gain. intros u v height ? ? ? under.
  apply (rectangle_le_gain G slope); [easy | intros; apply primitive; lra |].
  intros w ?. rewrite (under w) by easy. apply primitive. lra.
Qed.

Lemma lower_sums_of_limit low : a < b ->
  (forall u, a < u <= b ->
     derivable_pt_lim G u (slope u) /\ h u <= slope u /\ low <= G u) ->
  lower_sums_at_most h a b (G b - low).
Proof.
  intros ordered primitive. set (G' u := if Rle_dec u a then low else G u).
  replace (G b - low) with (G' b - G' a)
    by (unfold G'; do 2 destruct Rle_dec; lra).
  apply lower_sums_of_gain. intros u v height ? ? ? under.
  assert (gains : forall t, a < t -> u <= t < v ->
                    (v - t) * height <= G v - G t).
  { intros t ? ?.
    apply (rectangle_le_gain G slope); [easy | intros; apply primitive; lra |].
    intros w ?. rewrite (under w) by lra. apply primitive. lra. }
  unfold G'. destruct (Rle_dec v a), (Rle_dec u a); [lra .. | |].
  - enough (0 <= G v - low - (v + - u) * height) by lra.
    eapply (le_at_limit (fun t => G v - low - (v + t) * height) 0 (- v));
      [differentiate | lra |].
    intros t ?. destruct (primitive (- t)) as (_ & _ & ?); [lra |].
    specialize (gains (- t)). lra.
  - apply gains; lra.
Qed.
End Primitive.

Section Continuous.
Context (h G : R -> R) (a b : R).
Hypothesis ordered : a <= b.
Hypothesis primitive : forall u, a <= u <= b -> derivable_pt_lim G u (h u).
Hypothesis continuous : forall u, a <= u <= b -> continuity_pt h u.

Lemma narrow_rectangles eta : 0 < eta ->
  exists x, lower_sum h a b x /\ G b - G a - eta * (b - a) <= x.
Proof.
  intros slack. destruct (Heine h _ (compact_P3 a b) continuous
                            (mkposreal eta slack)) as [[width wide] close].
  cbn in close.
  enough (up_to : forall n v, a <= v <= b -> v <= a + INR n * (width / 2) ->
    exists x, lower_sum h a v x /\ G v - G a - eta * (v - a) <= x).
  { destruct (INR_unbounded ((b - a) / (width / 2))) as [n ?%div_lt_iff];
      [apply (up_to n) |]; lra. }
  induction n as [| n IH]; intros v inside reached.
  { replace v with a by (cbn in reached; lra). exists 0.
    split; [constructor | lra]. }
  rewrite S_INR in reached. set (u := a + INR n * (width / 2)) in *.
  destruct (Rle_lt_dec v u) as [| beyond]; [now apply IH |].
  assert (a <= u) by (pose proof (pos_INR n); unfold u; nra).
  assert (v <= u + width / 2) by (unfold u; lra).
  destruct (IH u) as (x & below & large); [lra .. |].
  destruct (MVT_cor2 G h u v beyond) as (c & gain & ?);
    [intros; apply primitive; lra |].
  exists (x + (v - u) * (h c - eta)). split; [| lra].
  apply add_rectangle; [easy | lra |]. intros w ?.
  enough (Rabs (h c - h w) < eta) by (split_Rabs; lra).
  apply close; split_Rabs; lra.
Qed.

Lemma integral_of_derivative :
  finite_integral h a b /\ integral h a b = G b - G a.
Proof.
  assert (small : lower_sums_at_most h a b (G b - G a)).
  { apply (lower_sums_of_primitive h G h). auto using Rle_refl. }
  assert (finite : finite_integral h a b) by now exists (G b - G a).
  split; [easy | apply Rle_antisym].
  - destruct (narrow_rectangles 1 Rlt_0_1) as (x & below & _).
    now apply (integral_le h a b x).
  - apply le_of_slack. intros eta slack.
    assert (share : 0 < eta / (b - a + 1)) by (apply Rdiv_lt_0_compat; lra).
    destruct (narrow_rectangles _ share) as (x & below & large).
    apply (lower_sum_le_integral h a b finite) in below.
    assert (eta / (b - a + 1) * (b - a + 1) = eta) by (field; lra). lra.
Qed.
End Continuous.
