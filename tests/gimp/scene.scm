; Shared by the tests through GIMP: a photo with the blot selected, and a reference opened as a layer on top.
(define image)
(define photo)
(define reference)
(define others) ; Further drawables to pass.
(define (open-as-layer file)
  (let ((layer (car (gimp-file-load-layer RUN-NONINTERACTIVE image file))))
    (gimp-image-insert-layer image layer 0 0)
    layer))
(define (open-alone file)
  (vector-ref (car (gimp-image-get-layers (car (gimp-file-load RUN-NONINTERACTIVE file)))) 0))
(define (select-blot) (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 230 170 90 110))
(define (open-photo file)
  (set! photo (open-alone file))
  (set! image (car (gimp-item-get-image photo)))
  (set! others '())
  (gimp-item-set-name photo file)
  (select-blot))
(define (open-scene file other) (open-photo file) (set! reference (open-as-layer other)))
; In two images, so that each keeps its mode, precision and profile.
(define (open-apart file other) (open-photo file) (set! reference (open-alone other)))
(define (start-scene) (open-scene "photo.png" "reference.png"))

(define-macro (fill . options)
  `(plug-in-refpaint #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (list->vector (cons photo others))
                     #:reference reference ,@options))
(define (fill-quickly) (fill #:method "align-only"))

; Writes the message, and "untouched" if no step has gone onto the undo stack.
(define (expect-failure file)
  (gimp-image-clean-all image)
  (call-with-output-file file
    (lambda (port)
      (let ((usual *error-hook*))
        (call/cc (lambda (leave) (set! *error-hook* (lambda message (display message port) (leave #f))) (fill-quickly)))
        (set! *error-hook* usual))
      (if (= FALSE (car (gimp-image-is-dirty image))) (display " untouched" port)))))

(define (new-group parent)
  (let ((group (car (gimp-group-layer-new image "shots"))))
    (gimp-image-insert-layer image group parent 0)
    group))

; As 8-bit sRGB.
(define (make-plain) (gimp-image-convert-precision image PRECISION-U8-NON-LINEAR))

(define (save-flat file)
  (let ((copy (car (gimp-image-duplicate image))))
    (gimp-image-flatten copy)
    (gimp-file-save RUN-NONINTERACTIVE copy file)
    (gimp-image-delete copy)))

; Writes a line for each layer, from the top: its name, and whether it is hidden or has a mask.
(define (save-stack file)
  (call-with-output-file file
    (lambda (port)
      (for-each
        (lambda (layer)
          (display (car (gimp-item-get-name layer)) port)
          (if (= FALSE (car (gimp-item-get-visible layer))) (display ", hidden" port))
          (if (< 0 (car (gimp-layer-get-mask layer))) (display ", masked" port))
          (newline port))
        (vector->list (car (gimp-image-get-layers image)))))))

; Shows the image, and answers as-user.sh.
(define (serve)
  (gimp-display-new image)
  (call-with-output-file "ready" newline)
  (let loop ()
    (when (file-exists? "request")
      (eval (call-with-input-file "request" read))
      (file-delete "request"))
    (usleep 50000)
    (unless (file-exists? "finished") (loop)))
  (gimp-image-clean-all image))
