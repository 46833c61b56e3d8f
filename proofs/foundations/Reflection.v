(** * Reflecting and rescaling a class

    The hypotheses of the theorems survive negation, which gives the other tail
    of each bound, and affine maps, which change its range. For a binary class
    flipping the labels turns each 0-1 loss into 1 minus that loss.

    For the exchange hypothesis: negating a class swaps the two samples in its
    largest gap, and that is one more way of exchanging points. *)

From Symbounds Require Export Hoeffding MarginLosses.

Lemma widths_opp {Z} (X : nat -> Z -> R) c m :
  widths X c m -> widths (fun k z => - X k z) c m.
Proof.
  intros widths_X k [a range]%widths_X. exists (- a - c k). intros z.
  specialize (range z). lra.
Qed.

Lemma indexed_total_opp {Z} (X : nat -> Z -> R) {m} (s : sample Z m) :
  indexed_total (fun k z => - X k z) s = - indexed_total X s.
Proof. induction s; cbn; lra. Qed.

Lemma sign_valued_opp {Z} (y : Z -> R) :
  sign_valued y -> sign_valued (fun z => - y z).
Proof. intros labels z. destruct (labels z); lra. Qed.

Lemma mean_affine {Z} (g : Z -> R) c d {m} (s : sample Z m) :
  1 <= INR m -> mean (fun z => c * g z + d) s = c * mean g s + d.
Proof.
  intros. unfold mean. rewrite total_add, total_scale, total_const. field. lra.
Qed.

Lemma pick_reversed {Z m} (sigma : sample bool m) :
  exists tau, forall s s' : sample Z m, pick tau s s' = pick sigma s' s.
Proof.
  induction sigma as [| k b sigma [tau IH]]; [now exists no_points |].
  exists (negb b ::: tau). intros s s'. cbn. rewrite IH. now destruct b.
Qed.

Lemma pick_second {Z} m :
  exists tau, forall s s' : sample Z m, pick tau s s' = s'.
Proof.
  induction m as [| m [tau IH]].
  - exists no_points. intros s s'. now rewrite (sample_0 s').
  - exists (false ::: tau). intros s s'. cbn. now rewrite IH, <- sample_S.
Qed.

Section Classes.
Context {Z I : Type}.
Implicit Types (D : law Z) (F G : I -> Z -> R).

Lemma size_at_most_map F (phi : R -> R) N :
  size_at_most F N -> size_at_most (fun i z => phi (F i z)) N.
Proof.
  intros [l [few covers]]. exists l. split; [easy |]. intros i.
  destruct (covers i) as [j [inside same]]. exists j.
  split; [easy |]. intros z. now rewrite same.
Qed.

Lemma swappable_ext D G F m :
  (forall i z, G i z = F i z) -> swappable D F m -> swappable D G m.
Proof.
  intros same. replace G with F; [easy |].
  extensionality i. now extensionality z.
Qed.

Lemma swappable_opp D F m :
  swappable D F m -> swappable D (fun i z => - F i z) m.
Proof.
  intros exchange sigma.
  assert (reversed : forall s s' : sample Z m,
    largest_gap (fun i z => - F i z) s s' = largest_gap F s' s).
  { intros s s'. apply sup_ext. intros i. rewrite !total_opp. ring. }
  destruct (pick_reversed (Z := Z) sigma) as [tau opposite].
  destruct (pick_second (Z := Z) m) as [all second].
  etransitivity; [| etransitivity]; [| apply (exchange tau) |].
  2: rewrite <- (exchange all).
  all: apply expect_ext; intros s; apply expect_ext; intros s'.
  - now rewrite reversed, !opposite.
  - now rewrite reversed, !second.
Qed.

Lemma swappable_increasing D F m c d : inhabited I -> bounded_class F ->
  0 <= c -> swappable D F m -> swappable D (fun i z => c * F i z + d) m.
Proof.
  intros nonempty bounded_F c_nonneg exchange sigma.
  assert (scaled : forall s s' : sample Z m,
    largest_gap (fun i z => c * F i z + d) s s' = c * largest_gap F s s').
  { intros s s'. unfold largest_gap.
    rewrite <- (Rplus_0_r (c * _)), <- sup_affine by routine.
    apply sup_ext. intros i. rewrite !total_add, !total_scale, !total_const.
    ring. }
  assert (factor : forall u v : sample Z m -> sample Z m -> sample Z m,
    iid D m (fun s => iid D m (fun s' =>
      largest_gap (fun i z => c * F i z + d) (u s s') (v s s')))
    = c * iid D m (fun s => iid D m (fun s' =>
            largest_gap F (u s s') (v s s')))).
  { intros u v. rewrite <- expect_scale by boundedness. apply expect_ext.
    intros s. rewrite <- expect_scale by boundedness. now apply expect_ext. }
  rewrite (factor (pick sigma) (fun s s' => pick sigma s' s)).
  now rewrite (factor (fun s _ => s) (fun _ s' => s')), exchange.
Qed.
End Classes.

Lemma swappable_affine {Z I} (D : law Z) (F : I -> Z -> R) m c d :
  inhabited I -> bounded_class F ->
  swappable D F m -> swappable D (fun i z => c * F i z + d) m.
Proof.
  intros nonempty bounded_F exchange.
  destruct (Rle_lt_dec 0 c); [now apply swappable_increasing |].
  apply (swappable_ext D _ (fun i z => - c * - F i z + d)); [intros; ring |].
  apply swappable_increasing; try routine. now apply swappable_opp.
Qed.

(** ** Flipping the labels *)

Section Flipped.
Context {Z : Type} (y : Z -> R).
Hypothesis labels : sign_valued y.

Lemma error_flipped h z :
  sign_valued h -> error (fun z => - y z) h z = -1 * error y h z + 1.
Proof. intros. rewrite !error_of_signs by auto using sign_valued_opp. lra. Qed.

Lemma risk_flipped (D : law Z) h :
  sign_valued h -> risk D (fun z => - y z) h = 1 - risk D y h.
Proof.
  intros scores. unfold risk.
  rewrite (expect_ext D _ _ (fun z => error_flipped h z scores)).
  rewrite expect_affine by boundedness. ring.
Qed.

Lemma emp_risk_flipped h {m} (s : sample Z m) : sign_valued h -> 1 <= INR m ->
  emp_risk (fun z => - y z) h s = 1 - emp_risk y h s.
Proof.
  intros scores size. unfold emp_risk.
  rewrite (functional_extensionality _ _ (fun z => error_flipped h z scores)).
  rewrite mean_affine by easy. ring.
Qed.

(** On margins +-1 every ramp is an affine function of the 0-1 loss. *)
Lemma margin_swappable_flipped {I} (D : law Z) (F : I -> Z -> R) m :
  inhabited I -> binary_class F -> margin_swappable D y F m ->
  margin_swappable D (fun z => - y z) F m.
Proof.
  intros nonempty binary_F exchange rho _.
  apply (swappable_ext D _ (fun i z =>
    (ramp rho 1 - ramp rho (-1)) * error y (F i) z + ramp rho (-1))).
  - intros i z. rewrite error_of_signs by easy. unfold ramp_loss.
    assert (margins : - y z * F i z = 1 \/ - y z * F i z = -1).
    { destruct (labels z) as [-> | ->], (binary_F i z); lra. }
    replace (y z * F i z) with (- (- y z * F i z)) by ring.
    destruct margins as [-> | ->]; lra.
  - apply (swappable_affine D (fun i => error y (F i))); try routine.
    now apply errors_swappable.
Qed.
End Flipped.
