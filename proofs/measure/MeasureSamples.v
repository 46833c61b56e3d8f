(** * Independent samples follow the product measure

    If each law represents a measure, [independent] represents their product,
    by induction with Fubini's theorem. So wherever a theorem speaks of [Pr] of
    an event of the sample, or of the mean of a measurable statistic, it speaks
    of the product measure and its integral. The choice of law matters only for
    sets that are not events. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureLaws.
Set Bullet Behavior "Strict Subproofs".

Section Products.
Context {d} {Z : measurableType d}.

Theorem independent_represents (mus : nat -> probability Z) laws m :
  (forall k, represents (mus k) (laws k)) ->
  represents (product mus m) (independent laws m).
Proof.
  intros each. induction m as [| m IH]; [apply point_represents |].
  exact (image_represents _ _ _ (measurable_joining m)
           (pair_represents (each m) IH)).
Qed.

Lemma iid_represents {mu : probability Z} {D} m :
  represents mu D -> represents (power mu m) (iid D m).
Proof. intros law_D. now apply independent_represents. Qed.

Theorem measures_have_laws (mus : nat -> probability Z) :
  exists laws, forall k, represents (mus k) (laws k).
Proof.
  apply (choice (fun k => represents (mus k))). intros k. apply measure_has_law.
Qed.

Theorem Pr_is_product_measure (mus : nat -> probability Z) laws m A :
  (forall k, represents (mus k) (laws k)) -> measurable_event A ->
  Pr (independent laws m) A = prob (product mus m) A.
Proof. intros. now apply Pr_is_measure; [apply independent_represents |]. Qed.
End Products.

(** Finds the measure that a law in the goal represents. *)
Ltac represented := first [ eassumption | eapply iid_represents; eassumption ].

Global Hint Extern 1 (measurable_real (fun x => expect ?K (@?F x))) =>
  eapply (measurable_expect _ K F); [represented | measurability | boundedness]
  : measurable.

(** ** The product measure is the usual one *)

Fixpoint in_box {Z} (sides : nat -> Z -> Prop) {m} (s : sample Z m) : Prop :=
  match s with
  | no_points => True
  | @add_point _ k z s' => sides k z /\ in_box sides s'
  end.

Fixpoint product_below (n : nat) (f : nat -> R) : R :=
  match n with O => 1 | S k => f k * product_below k f end.

Lemma Pr_box {Z} (laws : nat -> law Z) sides m :
  Pr (independent laws m) (in_box sides)
  = product_below m (fun k => Pr (laws k) (sides k)).
Proof.
  unfold Pr. induction m as [| m IH]; [now apply indicator_true |].
  rewrite independent_S. cbn [product_below in_box].
  rewrite <- IH, Rmult_comm, <- expect_scale by boundedness.
  apply expect_ext. intros z.
  rewrite Rmult_comm, <- expect_scale by boundedness.
  apply expect_ext. intros s. unfold indicator.
  destruct (decide (_ /\ _)), (decide (sides m z)), (decide (in_box sides s));
    (lra || tauto).
Qed.

Section Usual.
Context {d} {Z : measurableType d} (mus : nat -> probability Z).

Lemma event_box (sides : nat -> Z -> Prop) m :
  (forall k, measurable_event (sides k)) ->
  measurable_event (fun s : sample Z m => in_box sides s).
Proof.
  intros events.
  apply (measurable_sample_ind (X := samples Z m)
           (fun k s => measurable_event (fun x => in_box sides (s x))));
    intros; cbn [in_box]; measurability.
Qed.

Theorem product_of_box sides m :
  (forall k, measurable_event (sides k)) ->
  prob (product mus m) (in_box sides)
  = product_below m (fun k => prob (mus k) (sides k)).
Proof.
  intros events. destruct (measures_have_laws mus) as [laws each].
  rewrite <- (Pr_is_product_measure mus laws), Pr_box by auto using event_box.
  f_equal. extensionality k. now apply Pr_is_measure.
Qed.

Theorem product_integral_iterates m (f : sample Z (S m) -> R) :
  measurable_real f -> bounded f ->
  integral (product mus (S m)) f
  = integral (mus m) (fun z => integral (product mus m) (fun s => f (z ::: s))).
Proof.
  intros. destruct (measures_have_laws mus) as [laws each].
  pose proof (independent_represents mus laws m each) as rest.
  rewrite <- (independent_represents mus laws (S m) each) by easy.
  transitivity (laws m (fun z => independent laws m (fun s => f (z ::: s))));
    [easy |].
  rewrite (each m) by regular. f_equal. extensionality z. apply rest; regular.
Qed.
End Usual.

(** ** From [with_confidence] to [probably], and back *)

Section Probably.
Context {d} {Z : measurableType d} {mu : probability Z}.
Implicit Types A B : Z -> Prop.

Theorem probably_iff_confidence {D} delta A : represents mu D ->
  probably mu delta A <->
  exists B, measurable_event B /\ with_confidence D delta B /\
    forall z, B z -> A z.
Proof.
  intros law_D. unfold with_confidence.
  split; intros (B & event & likely & implies); exists B;
    pose proof (Pr_is_measure mu D law_D B event); repeat split; routine.
Qed.

Lemma probably_of_confidence {D} delta A :
  represents mu D -> measurable_event A -> with_confidence D delta A ->
  probably mu delta A.
Proof. intros law_D ? ?. apply (probably_iff_confidence _ _ law_D). eauto. Qed.

Lemma probably_mono delta A B :
  probably mu delta A -> (forall z, A z -> B z) -> probably mu delta B.
Proof. intros (C & ? & ? & ?) ?. exists C. auto. Qed.

Lemma probably_given delta A B :
  almost_surely mu A -> probably mu delta (fun z => A z -> B z) ->
  probably mu delta B.
Proof.
  destruct (measure_has_law mu) as [D law_D]. unfold almost_surely.
  rewrite !(probably_iff_confidence _ _ law_D).
  intros (A' & ? & sure & ?) (B' & ? & likely & ?).
  exists (fun z => A' z /\ B' z). split; [measurability |]. split.
  - rewrite <- (Rplus_0_l delta). now apply with_confidence_and.
  - intros z [? ?]. auto.
Qed.

Lemma prob_almost_equal A B :
  measurable_event A -> measurable_event B ->
  almost_surely mu (fun z => A z <-> B z) -> prob mu A = prob mu B.
Proof.
  destruct (measure_has_law mu) as [D law_D].
  intros ? ? (C & _ & sure & same)%(probably_iff_confidence _ _ law_D).
  rewrite <- !(Pr_is_measure mu D) by easy. apply with_confidence_iff in sure.
  assert (below : forall A B,
    (forall z, C z -> A z -> B z) -> Pr D A <= Pr D B).
  { intros A' B' implies. rewrite (Pr_mono D A' (fun z => B' z \/ ~ C z)).
    - rewrite Pr_or_le. lra.
    - intros z. specialize (implies z). tauto. }
  apply Rle_antisym; apply below; apply same.
Qed.

Lemma almost_surely_members A m :
  almost_surely mu A ->
  almost_surely (power mu m) (fun s => forall z, member z s -> A z).
Proof.
  intros (B & event & sure & implies). exists (in_box (fun _ => B)).
  split; [now apply event_box |]. split.
  - unfold power. rewrite product_of_box by easy.
    induction m; cbn [product_below]; nra.
  - intros s. induction s as [| k x s IH]; cbn; [easy |].
    intros [? ?] z [-> | ?]; auto.
Qed.
End Probably.
